// kernlint's report page, for the text that is in the editor.
const { basename } = require("node:path");
const vscode = require("vscode");
const { runKernlint } = require("./program");

/** @import { Running } from "./program" */

/** Fits the page to the editor's theme and a narrow pane, and undoes a webview's look for `code`. */
const PANE_STYLE = `<style>
:root {
  --paper: var(--vscode-editor-background); --ink: var(--vscode-editor-foreground);
  --faint: var(--vscode-descriptionForeground); --link: var(--vscode-textLink-foreground);
  --error: var(--vscode-editorError-foreground); --warning: var(--vscode-editorWarning-foreground);
  --note: var(--vscode-editorInfo-foreground);
  --rule: #8886; --card: #8881; --waste: #ff803c48; --mark: #ffd20020;
}
body { font-size: var(--vscode-font-size); }
code { padding: 0; background: none; color: inherit; }
th, td { overflow-wrap: normal; }
meter { max-width: 10vw; }
.line > small { max-width: 30%; }
</style>`;

class Report {
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  /** @type {vscode.TextDocument | undefined} */
  #document;
  /** @type {Running | undefined} */
  #running;

  /** @param {vscode.TextDocument} document */
  async show(document) {
    if (await this.#render(document)) this.#panel?.reveal(undefined, true);
  }

  /** @param {vscode.TextDocument} document */
  async refreshIfShown(document) {
    if (this.#panel && document.uri.toString() === this.#document?.uri.toString()) {
      await this.#render(document);
    }
  }

  dispose() {
    this.#cancel();
    this.#panel?.dispose();
  }

  /**
   * False if a later request, or closing the panel, came before the page.
   * @param {vscode.TextDocument} document
   */
  async #render(document) {
    this.#cancel();
    const words = [
      "check",
      "-",
      `--stdin-filename=${document.fileName}`,
      "--format=html",
      "--notes",
    ];
    const running = runKernlint(words);
    this.#running = running;
    let page = "";
    running.child.stdout.setEncoding("utf8").on("data", (text) => {
      page += text;
    });
    running.child.stdin.end(document.getText());
    vscode.window.setStatusBarMessage("$(sync~spin) kernlint: making the report", running.ended);
    const { status, complaint } = await running.ended;
    if (running !== this.#running) return false;
    // Findings and compile errors fail the command, but have a page.
    if (status === null || !page) throw new Error(complaint);
    this.#document = document;
    this.#panel ??= this.#createPanel();
    this.#panel.title = `kernlint: ${basename(document.fileName)}`;
    this.#panel.webview.html = page + PANE_STYLE;
    return true;
  }

  #createPanel() {
    const panel = vscode.window.createWebviewPanel(
      "kernlint.report",
      "kernlint",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: false, enableFindWidget: true, localResourceRoots: [] },
    );
    panel.onDidDispose(() => {
      this.#cancel();
      this.#panel = undefined;
    });
    return panel;
  }

  #cancel() {
    this.#running?.child.kill();
    this.#running = undefined;
  }
}

module.exports = { Report };
