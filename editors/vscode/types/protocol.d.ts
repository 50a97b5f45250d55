// What `kernlint lsp` sends, of all that the Language Server Protocol allows.

export type Position = { line: number; character: number };
export type Range = { start: Position; end: Position };

export type Diagnostic = {
  range: Range;
  severity: 1 | 2 | 3 | 4;
  code?: string;
  source: string;
  message: string;
  relatedInformation?: { location: { uri: string; range: Range }; message: string }[];
};

export type Published = { uri: string; diagnostics: Diagnostic[] };

export type CodeAction = {
  title: string;
  isPreferred: boolean;
  diagnostics: Diagnostic[];
  edit: { changes: Record<string, { range: Range; newText: string }[]> };
};

export type Hover = { contents: { value: string }; range: Range };

export type InlayHint = {
  position: Position;
  label: string;
  paddingLeft: boolean;
  tooltip: string;
};
