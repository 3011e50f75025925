/** What the editor's plugins do with a view. */
import type { PluginView, StateField, Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";

/** The browser tells of a moved caret a moment later, and drawing before that would put it back. */
export function syncSelection(view: EditorView): void {
  if (view.hasFocus()) document.dispatchEvent(new Event("selectionchange"));
}

/** Asks the plugins for their decorations again. */
export function redraw(view: EditorView): void {
  syncSelection(view);
  view.updateState(view.state);
}

/** The state field of a plugin that keeps its positions in an object of its own. */
export function onEachEdit(map: (tr: Transaction) => void): StateField<void> {
  return { init() {}, apply: (tr) => (tr.docChanged ? map(tr) : undefined) };
}

/** A plugin's view that is only event listeners. */
export function listening(listen: (signal: AbortSignal) => void): PluginView {
  const controller = new AbortController();
  listen(controller.signal);
  return { destroy: () => controller.abort() };
}
