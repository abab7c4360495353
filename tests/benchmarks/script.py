"""A Node script in a process of its own, which reads one command a line and answers each with one line."""

import json
import select
import subprocess
from pathlib import Path

PATIENCE = 300


class Script:
    def __init__(self, name, stack):
        command = ["node", "--max-semi-space-size=64", Path(__file__).parent / "node" / name]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = stack.enter_context(subprocess.Popen(command, **pipes))
        stack.callback(self.process.kill)

    def tell(self, command, **options):
        self.send(command, **options)
        return self.answer()

    def send(self, command, **options):
        self._command = command
        print(json.dumps({"command": command, **options}), file=self.process.stdin, flush=True)

    def answers_within(self, seconds):
        return bool(select.select([self.process.stdout], [], [], seconds)[0])

    def answer(self):
        line = self.answers_within(PATIENCE) and self.process.stdout.readline()
        assert line, f"There was no answer to {self._command}."
        return json.loads(line)
