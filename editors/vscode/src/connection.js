// JSON-RPC with a language server, over its standard streams. kernlint asks nothing of a client.

/** @import { CancellationToken } from "vscode" */
/** @import { Running } from "./program" */

const GRACE_MILLISECONDS = 2000;

class Connection {
  #child;
  #unread = Buffer.alloc(0);
  #lastId = 0;
  #open = true;
  /** @type {Map<number, (result: any) => void>} */
  #waiting = new Map();
  /** @type {Map<string, (params: any) => void>} */
  #listeners = new Map();

  /** @param {Running} server */
  constructor({ child, ended }) {
    this.#child = child;
    child.stdout.on("data", (chunk) => this.#read(chunk));
    ended.then(() => this.#abandon());
  }

  /**
   * @param {string} method
   * @param {(params: any) => void} listener
   */
  listen(method, listener) {
    this.#listeners.set(method, listener);
  }

  /**
   * @param {string} method
   * @param {object} [params]
   */
  notify(method, params) {
    this.#send({ method, params });
  }

  /**
   * The answer is null if the request is cancelled or refused, or the server is gone.
   * @template Result
   * @param {string} method
   * @param {object} [params]
   * @param {CancellationToken} [token]
   * @returns {Promise<Result | null>}
   */
  async request(method, params, token) {
    if (!this.#open) return null;
    const id = ++this.#lastId;
    const answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.#send({ id, method, params });
    const watch = token?.onCancellationRequested(() => this.notify("$/cancelRequest", { id }));
    return answer.finally(() => watch?.dispose());
  }

  dispose() {
    if (!this.#open) return;
    this.request("shutdown");
    this.notify("exit");
    this.#abandon();
    this.#child.stdin.end();
    setTimeout(() => this.#child.kill(), GRACE_MILLISECONDS);
  }

  /** @param {object} message */
  #send(message) {
    if (!this.#open) return;
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /** @param {Uint8Array} chunk */
  #read(chunk) {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    while (this.#open) {
      const blank = this.#unread.indexOf("\r\n\r\n");
      if (blank < 0) return;
      const length = /Content-Length: (\d+)/i.exec(this.#unread.toString("latin1", 0, blank));
      const start = blank + "\r\n\r\n".length;
      const end = start + Number(length?.[1] ?? 0);
      if (this.#unread.length < end) return;
      const body = this.#unread.toString("utf8", start, end);
      this.#unread = this.#unread.subarray(end);
      this.#receive(body);
    }
  }

  /** @param {string} body */
  #receive(body) {
    /** @type {{ id: number, result?: unknown, method?: string, params?: unknown }} */
    let message;
    try {
      message = JSON.parse(body);
    } catch {
      // Nothing after this can be believed, and the program's end is what the user is told of.
      this.dispose();
      return;
    }
    if (message.method) {
      this.#listeners.get(message.method)?.(message.params);
    } else {
      this.#waiting.get(message.id)?.(message.result ?? null);
      this.#waiting.delete(message.id);
    }
  }

  #abandon() {
    this.#open = false;
    for (const answer of this.#waiting.values()) answer(null);
    this.#waiting.clear();
  }
}

module.exports = { Connection };
