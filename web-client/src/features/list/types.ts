import type { ComponentType, ReactNode } from "react";
import type { Opening } from "../../api/address";
import type { Tone } from "../../ui/Note";

export interface ListProps {
  /** The document the person comes back from. Its row gets the focus. */
  from?: string;
  onOpen(opening: Opening): void;
  onActivity(folder: string): void;
  /** Wraps the rows, and shows its hits in their place. */
  search: ComponentType<{ folder?: string; onOpen(opening: Opening): void; children: ReactNode }>;
}

export interface Report {
  tone: Tone;
  text: string;
}

export interface ListActions {
  open(opening: Opening): void;
  reload(): Promise<void>;
  /** Replaces the notes about what the person last did. */
  report(reports: Report[]): void;
}
