// Which kernlint to run, and how. No shell is involved.
const { spawn } = require("node:child_process");
const { homedir } = require("node:os");
const vscode = require("vscode");

/** @typedef {{ status: number | null, complaint: string }} Ending */
/** @typedef {import("node:child_process").ChildProcessWithoutNullStreams} Child */
/** @typedef {{ child: Child, ended: Promise<Ending> }} Running */

const COMPLAINT_LENGTH = 1000;

/** An untrusted workspace could plant a program at a relative path, so nothing starts there. */
function workingFolder() {
  const first = vscode.workspace.workspaceFolders?.[0];
  return first && vscode.workspace.isTrusted ? first.uri.fsPath : __dirname;
}

/** @param {string} folder */
function configuredCommand(folder) {
  const settings = vscode.workspace.getConfiguration("kernlint");
  const options = settings.get("arguments");
  const words = [
    settings.get("path") || "kernlint",
    ...(Array.isArray(options) ? options : [null]),
  ];
  return words.map((word) => {
    if (typeof word !== "string") {
      throw new Error(
        "kernlint.path has to be a string, and kernlint.arguments a list of strings.",
      );
    }
    return word.replace(/^~(?=\/)/, homedir).replace(/\$\{workspaceFolder\}/g, () => folder);
  });
}

/**
 * Throws if the settings are malformed.
 * @param {string[]} words They go before the user's options, which may take any number of values.
 * @returns {Running}
 */
function runKernlint(words) {
  const cwd = workingFolder();
  const [program, ...options] = configuredCommand(cwd);
  const child = spawn(program, [...words, ...options], { cwd });
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    errors = (errors + text).slice(-COMPLAINT_LENGTH);
  });
  // A broken pipe means that the program has ended, which `ended` explains better.
  child.stdin.on("error", () => {});
  /** @type {Promise<Ending>} */
  const ended = new Promise((resolve) => {
    child.on("error", (/** @type {Error & { code?: string }} */ error) => {
      const problem = error.code === "ENOENT" ? "was not found" : `cannot be run (${error.code})`;
      const complaint = `The program '${program}' ${problem}. Install kernlint, or set kernlint.path.`;
      resolve({ status: null, complaint });
    });
    child.on("close", (status, signal) => {
      const how = signal ? `was killed by ${signal}` : `ended with status ${status}`;
      resolve({ status, complaint: `'${program} ${words[0]}' ${how}. ${errors}`.trim() });
    });
  });
  return { child, ended };
}

module.exports = { runKernlint };
