// The part of Node's API that the extension uses, so that checking it needs nothing from npm.

declare const __dirname: string;
declare const process: { pid: number };
declare function setTimeout(callback: () => void, milliseconds: number): unknown;

declare class Buffer extends Uint8Array {
  static alloc(size: number): Buffer;
  static byteLength(text: string): number;
  static concat(parts: Uint8Array[]): Buffer;
  indexOf(value: string | number): number;
  subarray(start: number): Buffer;
  toString(encoding?: "latin1" | "utf8", start?: number, end?: number): string;
}

declare module "node:child_process" {
  interface Readable<Chunk> {
    on(event: "data", listener: (chunk: Chunk) => void): this;
    setEncoding(encoding: "utf8"): Readable<string>;
  }
  interface Writable {
    on(event: "error", listener: (error: Error) => void): this;
    write(text: string): boolean;
    end(text?: string): this;
  }
  interface ChildProcessWithoutNullStreams {
    stdin: Writable;
    stdout: Readable<Buffer>;
    stderr: Readable<Buffer>;
    on(event: "error", listener: (error: Error) => void): this;
    on(event: "close", listener: (status: number | null, signal: string | null) => void): this;
    kill(): boolean;
  }
  function spawn(
    program: string,
    words: string[],
    options: { cwd: string },
  ): ChildProcessWithoutNullStreams;
}

declare module "node:os" {
  function homedir(): string;
}

declare module "node:path" {
  function basename(path: string): string;
}
