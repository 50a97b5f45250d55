// The protocol's values to VS Code's, and back. Both count columns in UTF-16 units.
const vscode = require("vscode");

/** @import * as lsp from "../types/protocol" */

/** @param {lsp.Position} at */
const position = (at) => new vscode.Position(at.line, at.character);

/** @param {lsp.Range} span */
const range = (span) => new vscode.Range(position(span.start), position(span.end));

/** @type {(at: vscode.Position) => lsp.Position} */
const plainPosition = (at) => ({ line: at.line, character: at.character });

/** @type {(span: vscode.Range) => lsp.Range} */
const plainRange = (span) => ({ start: plainPosition(span.start), end: plainPosition(span.end) });

/** @param {lsp.Diagnostic} found */
function diagnostic(found) {
  // The protocol numbers the same severities from 1.
  const made = new vscode.Diagnostic(range(found.range), found.message, found.severity - 1);
  made.source = found.source;
  made.code = found.code;
  made.relatedInformation = found.relatedInformation?.map(({ location, message }) => {
    const place = new vscode.Location(vscode.Uri.parse(location.uri), range(location.range));
    return new vscode.DiagnosticRelatedInformation(place, message);
  });
  return made;
}

/** @param {lsp.CodeAction} offered */
function codeAction(offered) {
  const made = new vscode.CodeAction(offered.title, vscode.CodeActionKind.QuickFix);
  made.isPreferred = offered.isPreferred;
  made.diagnostics = offered.diagnostics.map(diagnostic);
  made.edit = new vscode.WorkspaceEdit();
  for (const [uri, edits] of Object.entries(offered.edit.changes)) {
    for (const edit of edits)
      made.edit.replace(vscode.Uri.parse(uri), range(edit.range), edit.newText);
  }
  return made;
}

/** @param {lsp.Hover} found */
function hover(found) {
  return new vscode.Hover(new vscode.MarkdownString(found.contents.value), range(found.range));
}

/** @param {lsp.InlayHint} found */
function inlayHint(found) {
  const made = new vscode.InlayHint(position(found.position), found.label);
  made.paddingLeft = found.paddingLeft;
  made.tooltip = found.tooltip;
  return made;
}

module.exports = { codeAction, diagnostic, hover, inlayHint, plainPosition, plainRange };
