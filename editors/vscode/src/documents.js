// Keeps the server's copy of each open document the same as the editor's.
const vscode = require("vscode");

/** @import { Connection } from "./connection" */

/** C, C++ and Python files are kernels' headers, or hold kernels in strings. */
const SERVED = [
  ...["opencl", "c", "cpp", "python"].map((language) => ({ language, scheme: "file" })),
  { language: "opencl", scheme: "untitled" },
];

/** @param {vscode.TextDocument} document */
const isServed = (document) => vscode.languages.match(SERVED, document) > 0;

/** @param {vscode.TextDocument} document */
const identify = (document) => ({ uri: document.uri.toString() });

/**
 * @param {Connection} server
 * @returns {vscode.Disposable}
 */
function shareDocuments(server) {
  /** A document whose language changes is closed under the new one. @type {Set<string>} */
  const shared = new Set();

  /** @param {vscode.TextDocument} document */
  const open = (document) => {
    if (!isServed(document)) return;
    const { uri } = identify(document);
    const { languageId, version } = document;
    shared.add(uri);
    server.notify("textDocument/didOpen", {
      textDocument: { uri, languageId, version, text: document.getText() },
    });
  };

  vscode.workspace.textDocuments.forEach(open);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(open),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const { uri } = identify(document);
      if (!shared.has(uri) || contentChanges.length === 0) return;
      server.notify("textDocument/didChange", {
        textDocument: { uri, version: document.version },
        contentChanges: [{ text: document.getText() }],
      });
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      const textDocument = identify(document);
      if (shared.delete(textDocument.uri)) server.notify("textDocument/didClose", { textDocument });
    }),
  );
}

module.exports = { SERVED, identify, isServed, shareDocuments };
