// Ties the server and the report to VS Code's commands and settings.
const vscode = require("vscode");
const { isServed } = require("./documents");
const { Report } = require("./report");
const { Session } = require("./session");

/** @param {Error} failure */
async function complain(failure) {
  const choice = await vscode.window.showErrorMessage(failure.message, "Open Settings", "Restart");
  if (choice === "Restart") vscode.commands.executeCommand("kernlint.restart");
  else if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "kernlint.");
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const report = new Report();
  /** @type {Session | undefined} */
  let session;
  /** @type {Error | undefined} */
  let untold;

  // Any C or Python file starts the server, and a project with no kernels need not have it.
  const tellKernelAuthors = () => {
    if (untold && vscode.workspace.textDocuments.some((each) => each.languageId === "opencl")) {
      complain(untold);
      untold = undefined;
    }
  };

  /** @param {Error} failure */
  const complainWhenRelevant = (failure) => {
    untold = failure;
    tellKernelAuthors();
  };

  /** @param {(failure: Error) => void} onFailure */
  const restart = (onFailure) => {
    untold = undefined;
    session?.dispose();
    session = new Session();
    session.run().catch(onFailure);
  };

  const showReport = () => {
    const document = vscode.window.activeTextEditor?.document;
    if (document && isServed(document)) report.show(document).catch(complain);
    else vscode.window.showInformationMessage("Open a file that holds a kernel first.");
  };

  context.subscriptions.push(
    report,
    { dispose: () => session?.dispose() },
    vscode.commands.registerCommand("kernlint.showReport", showReport),
    vscode.commands.registerCommand("kernlint.restart", () => restart(complain)),
    vscode.workspace.onDidSaveTextDocument((saved) => report.refreshIfShown(saved).catch(complain)),
    vscode.workspace.onDidOpenTextDocument(tellKernelAuthors),
    vscode.workspace.onDidGrantWorkspaceTrust(() => restart(complainWhenRelevant)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("kernlint")) restart(complain);
    }),
  );
  restart(complainWhenRelevant);
}

module.exports = { activate };
