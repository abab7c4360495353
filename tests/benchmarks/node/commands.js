// The other end of script.py. The process ends with its input, so it cannot outlive the benchmark.

import { createInterface } from "node:readline";

export async function obey(commands) {
  const lines = createInterface({ input: process.stdin });
  lines.on("close", () => process.exit());
  for await (const line of lines) {
    const { command, ...options } = JSON.parse(line);
    process.stdout.write(`${JSON.stringify((await commands[command](options)) ?? {})}\n`);
  }
}
