// Shows what the server says: diagnostics, hovers, inlay hints and quick fixes.
const vscode = require("vscode");
const convert = require("./convert");
const { SERVED, identify } = require("./documents");

/** @import * as lsp from "../types/protocol" */
/** @import { Connection } from "./connection" */

const CAPABILITIES = {
  textDocument: {
    publishDiagnostics: { relatedInformation: true },
    hover: { contentFormat: ["markdown"] },
    inlayHint: {},
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
  },
};

/**
 * @param {Connection} server
 * @returns {vscode.Disposable}
 */
function provideFeatures(server) {
  const problems = vscode.languages.createDiagnosticCollection("kernlint");
  /** @type {vscode.EventEmitter<void>} */
  const analysed = new vscode.EventEmitter();
  server.listen("textDocument/publishDiagnostics", (/** @type {lsp.Published} */ published) => {
    problems.set(vscode.Uri.parse(published.uri), published.diagnostics.map(convert.diagnostic));
    // A header or the configuration can change a document's hints with no edit to it.
    analysed.fire();
  });

  return vscode.Disposable.from(
    problems,
    analysed,
    vscode.languages.registerHoverProvider(SERVED, {
      async provideHover(document, at, token) {
        const asked = { textDocument: identify(document), position: convert.plainPosition(at) };
        /** @type {lsp.Hover | null} */
        const found = await server.request("textDocument/hover", asked, token);
        return found && convert.hover(found);
      },
    }),
    vscode.languages.registerInlayHintsProvider(SERVED, {
      onDidChangeInlayHints: analysed.event,
      async provideInlayHints(document, span, token) {
        const asked = { textDocument: identify(document), range: convert.plainRange(span) };
        /** @type {lsp.InlayHint[] | null} */
        const found = await server.request("textDocument/inlayHint", asked, token);
        return found?.map(convert.inlayHint);
      },
    }),
    vscode.languages.registerCodeActionsProvider(
      SERVED,
      {
        async provideCodeActions(document, span, _context, token) {
          const asked = {
            textDocument: identify(document),
            range: convert.plainRange(span),
            // The server goes by the range.
            context: { diagnostics: [] },
          };
          /** @type {lsp.CodeAction[] | null} */
          const offered = await server.request("textDocument/codeAction", asked, token);
          return offered?.map(convert.codeAction);
        },
      },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
}

module.exports = { CAPABILITIES, provideFeatures };
