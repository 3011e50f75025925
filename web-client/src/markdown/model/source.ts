/** The side table between a text and the document that it shows. */
import type { Env } from "markdown-it";
import type { Mark, Node, Schema } from "prosemirror-model";

export interface SourceRange {
  start: number;
  end: number;
}

/** A line of the file. */
export interface SourceLine {
  row: number;
  start: number;
  text: string;
  breakBefore: string;
}

/** A line without what its quotes and items put before it, and the file's line that it came from. */
export interface Line {
  text: string;
  source?: SourceLine;
}

/** A block and the rows it was read from. Only containers have spans inside. */
export interface Span {
  node: Node;
  from: number;
  to: number;
  source: Source;
  parent?: Span;
  index: number;
  children: Span[];
  /** Of a code block: its fence ("" if indented) and how many rows of code it has. */
  code?: { fence: string; rows: number };
}

/** What reading a part of a file needs to know of the whole. */
export interface Scope {
  schema: Schema;
  references: NonNullable<Env["references"]>;
}

export interface Source extends Scope {
  text: string;
  lines: SourceLine[];
  frontMatterRows: number;
  /** Its link definitions. An edit can take those inside quotes and items away with them. */
  definitions: { label: string; row: number; nested: boolean }[];
  /** It is no file, but Markdown that was pasted into one. */
  pasted?: true;
  root: Span;
}

/** Some source, with the file's line after each "\n" in it. */
export interface Piece {
  text: string;
  breaks?: (SourceLine | undefined)[];
}

/** A pair of delimiters. */
export interface Run {
  mark: Mark;
  open: Piece;
  close: Piece;
  parent?: Run;
  /** The source between the delimiters. */
  inside?: string;
}

/** The source of one position of a textblock. */
export interface Unit extends Piece, SourceRange {
  /** The innermost delimiters around it. */
  run?: Run;
  /** The inline node that it stands for, such as a picture. */
  atom?: Node;
  /** The other unit that the same entity stands for. */
  twin?: Unit;
}

/** A block to write. */
export interface Draft {
  node: Node;
  origin?: Span;
  /** It shows just what its origin does, so that its lines can be copied. */
  unchanged: boolean;
  /** A block elsewhere in the file, or in an earlier text, that shows the same. */
  copyOf?: Span;
  children?: Draft[];
  /** Of prose: for each position the unit it was in the file, unless it was typed. */
  units?: (Unit | undefined)[];
}
