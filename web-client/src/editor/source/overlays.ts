/** What is drawn over the source: the features' marks and the matches of a search. Only the viewport is decorated. */
import type { ChangeDesc, Range } from "@codemirror/state";
import { Decoration, ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";

export interface Span {
  from: number;
  to: number;
}

export interface Overlay {
  map(changes: ChangeDesc): void;
  decorations(within: Span): Range<Decoration>[];
}

export class Overlays extends Set<Overlay> {
  private stale = false;

  readonly plugin = ViewPlugin.define(
    (view) => {
      const draw = () =>
        Decoration.set(
          [...this].flatMap((overlay) => overlay.decorations(view.viewport)),
          true,
        );
      const drawn = {
        decorations: draw(),
        update: ({ docChanged, viewportChanged, changes }: ViewUpdate) => {
          if (docChanged) for (const overlay of this) overlay.map(changes);
          if (docChanged || viewportChanged || this.stale) drawn.decorations = draw();
          this.stale = false;
        },
      };
      return drawn;
    },
    { decorations: (drawn) => drawn.decorations },
  );

  redraw(view: EditorView) {
    this.stale = true;
    view.dispatch({});
  }
}
