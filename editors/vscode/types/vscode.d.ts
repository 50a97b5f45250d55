// The part of VS Code's API that the extension uses, so that checking it needs nothing from npm.

declare module "vscode" {
  type Event<Value> = (listener: (value: Value) => unknown) => Disposable;
  type Answer<Value> = Promise<Value | null | undefined>;
  type Selector = { language: string; scheme: string }[];

  class Disposable {
    static from(...parts: { dispose(): unknown }[]): Disposable;
    dispose(): unknown;
  }
  class EventEmitter<Value> {
    event: Event<Value>;
    fire(value: Value): void;
    dispose(): void;
  }
  interface CancellationToken {
    onCancellationRequested: Event<unknown>;
  }
  interface ExtensionContext {
    subscriptions: { dispose(): unknown }[];
  }

  class Uri {
    static parse(text: string): Uri;
    readonly fsPath: string;
    toString(): string;
  }
  class Position {
    constructor(line: number, character: number);
    readonly line: number;
    readonly character: number;
    // A plain object is no Position.
    private readonly brand: never;
  }
  class Range {
    constructor(start: Position, end: Position);
    readonly start: Position;
    readonly end: Position;
  }
  class Location {
    constructor(uri: Uri, range: Range);
    uri: Uri;
  }
  interface TextDocument {
    readonly uri: Uri;
    readonly fileName: string;
    readonly languageId: string;
    readonly version: number;
    getText(): string;
  }

  class DiagnosticRelatedInformation {
    constructor(location: Location, message: string);
    location: Location;
  }
  class Diagnostic {
    constructor(range: Range, message: string, severity: number);
    range: Range;
    source?: string;
    code?: string;
    relatedInformation?: DiagnosticRelatedInformation[];
  }
  class WorkspaceEdit {
    replace(uri: Uri, range: Range, text: string): void;
  }
  class CodeActionKind {
    static readonly QuickFix: CodeActionKind;
    readonly value: string;
  }
  class CodeAction {
    constructor(title: string, kind: CodeActionKind);
    title: string;
    isPreferred?: boolean;
    diagnostics?: Diagnostic[];
    edit?: WorkspaceEdit;
  }
  class MarkdownString {
    constructor(value: string);
    value: string;
  }
  class Hover {
    constructor(contents: MarkdownString, range: Range);
    contents: MarkdownString[];
  }
  class InlayHint {
    constructor(position: Position, label: string);
    position: Position;
    paddingLeft?: boolean;
    tooltip?: string;
  }

  enum ViewColumn {
    Beside = -2,
  }
  interface WebviewPanel {
    title: string;
    readonly webview: { html: string };
    onDidDispose: Event<void>;
    reveal(column: ViewColumn | undefined, preserveFocus: boolean): void;
    dispose(): unknown;
  }

  namespace commands {
    function registerCommand(command: string, action: () => unknown): Disposable;
    function executeCommand(command: string, ...values: unknown[]): PromiseLike<unknown>;
  }

  namespace languages {
    function match(selector: Selector, document: TextDocument): number;
    function createDiagnosticCollection(name: string): {
      set(uri: Uri, diagnostics: Diagnostic[]): void;
      dispose(): void;
    };
    function registerHoverProvider(
      selector: Selector,
      provider: {
        provideHover(document: TextDocument, at: Position, token: CancellationToken): Answer<Hover>;
      },
    ): Disposable;
    function registerInlayHintsProvider(
      selector: Selector,
      provider: {
        onDidChangeInlayHints: Event<void>;
        provideInlayHints(
          document: TextDocument,
          span: Range,
          token: CancellationToken,
        ): Answer<InlayHint[]>;
      },
    ): Disposable;
    function registerCodeActionsProvider(
      selector: Selector,
      provider: {
        provideCodeActions(
          document: TextDocument,
          span: Range,
          context: unknown,
          token: CancellationToken,
        ): Answer<CodeAction[]>;
      },
      metadata: { providedCodeActionKinds: CodeActionKind[] },
    ): Disposable;
  }

  namespace window {
    const activeTextEditor: { document: TextDocument } | undefined;
    function showErrorMessage(
      message: string,
      ...choices: string[]
    ): PromiseLike<string | undefined>;
    function showInformationMessage(message: string): PromiseLike<unknown>;
    function setStatusBarMessage(text: string, until: PromiseLike<unknown>): Disposable;
    function createWebviewPanel(
      kind: string,
      title: string,
      place: { viewColumn: ViewColumn; preserveFocus: boolean },
      options: { enableScripts: boolean; enableFindWidget: boolean; localResourceRoots: Uri[] },
    ): WebviewPanel;
  }

  namespace workspace {
    const isTrusted: boolean;
    const workspaceFolders: readonly { uri: Uri }[] | undefined;
    const textDocuments: readonly TextDocument[];
    const onDidOpenTextDocument: Event<TextDocument>;
    const onDidChangeTextDocument: Event<{ document: TextDocument; contentChanges: unknown[] }>;
    const onDidSaveTextDocument: Event<TextDocument>;
    const onDidCloseTextDocument: Event<TextDocument>;
    const onDidChangeConfiguration: Event<{ affectsConfiguration(section: string): boolean }>;
    const onDidGrantWorkspaceTrust: Event<void>;
    function getConfiguration(section: string): { get(name: string): unknown };
  }
}
