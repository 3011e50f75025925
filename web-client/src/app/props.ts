import type { ReactNode } from "react";
import type { Opening } from "../api/address";
import type { PanelProps } from "../api/portal";

export interface DocumentViewProps extends Opening {
  /** The chat beside which it is open. */
  chat?: string;
  onBack(): void;
  onOpen(opening: Opening): void;
  onActivity(folder: string): void;
  onFullPage?(): void;
  guardClose?: PanelProps["panel"]["guardClose"];
  /** Drawn inside the open document, where `useOpenDocument` and the outlets work. */
  children?: ReactNode;
}
