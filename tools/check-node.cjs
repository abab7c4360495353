// Fails unless this Node can build the client: Vite needs 20.19 or 22.12, and some systems package npm apart.
const [major, minor] = process.versions.node.split(".").map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) process.exit(1);
require("node:child_process").execSync("npm --version", { stdio: "ignore" });
