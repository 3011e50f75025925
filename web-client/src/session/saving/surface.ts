/** Where the text is written: the editor or the Markdown box. */
export interface Surface {
  text(): string;
  /** Replaces the text. `undoable` is for what the person asked for: it becomes a step of their undo history. */
  show(text: string, undoable: boolean): void;
  /** An input method has unfinished letters in the text. */
  composing(): boolean;
  /** Showing `text` would end a composition. */
  disturbedBy?(text: string): boolean;
}

export type SurfaceView = Omit<Surface, "show">;

/** Holds the text while nothing draws it. */
export function heldText(text: string): Surface {
  return { text: () => text, show: (next) => void (text = next), composing: () => false };
}
