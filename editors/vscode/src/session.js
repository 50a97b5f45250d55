// The life of one `kernlint lsp`.
const { Connection } = require("./connection");
const { shareDocuments } = require("./documents");
const { CAPABILITIES, provideFeatures } = require("./features");
const { runKernlint } = require("./program");

class Session {
  /** @type {{ dispose(): unknown }[]} */
  #parts = [];
  #stopped = false;

  /** Serves the editor until disposed of. Rejects, with the reason, if the server ends first. */
  async run() {
    const running = runKernlint(["lsp"]);
    const server = new Connection(running);
    this.#parts.push(server);
    const greeting = { processId: process.pid, rootUri: null, capabilities: CAPABILITIES };
    if ((await server.request("initialize", greeting)) && !this.#stopped) {
      server.notify("initialized", {});
      this.#parts.push(provideFeatures(server), shareDocuments(server));
    }
    const { complaint } = await running.ended;
    if (this.#stopped) return;
    this.dispose();
    throw new Error(complaint);
  }

  dispose() {
    this.#stopped = true;
    for (const part of this.#parts.splice(0)) part.dispose();
  }
}

module.exports = { Session };
