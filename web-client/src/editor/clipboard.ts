/** Takes pastes and drops: text, HTML, an address over selected words, and pictures. */
import { Plugin, PluginKey, Selection } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { nodes } from "../markdown";
import { isWebAddress, setLink } from "../markdown/syntax/link";
import type { EditorOptions } from "./api";
import { fitToSelection, sliceOfPlainText, sliceOfText, transformPastedHTML } from "./pasted";

/** Where pictures that are still being saved will go. */
const waiting = new PluginKey<Set<{ pos: number }>>("pictures");

async function insertPictures(
  view: EditorView,
  files: File[],
  pos: number,
  save: NonNullable<EditorOptions["savePicture"]>,
): Promise<void> {
  const place = { pos };
  const places = waiting.getState(view.state)!.add(place);
  try {
    for (const file of files) {
      const path = await save(file);
      if (path === null || view.isDestroyed || !view.editable) continue;
      const src = path.replace(/[%\s()<>#?]/g, (char) =>
        encodeURIComponent(char).replace("(", "%28").replace(")", "%29"),
      );
      const picture = nodes.picture.create({ src, alt: file.name.replace(/\.\w+$/, "") });
      const $place = view.state.doc.resolve(place.pos);
      const at = $place.parent.type.spec.code ? $place.after() : place.pos;
      view.dispatch(view.state.tr.replaceRangeWith(at, at, picture));
    }
  } finally {
    places.delete(place);
  }
}

export function clipboard({ savePicture }: EditorOptions): Plugin {
  const takePictures = (view: EditorView, data: DataTransfer | null, pos: number) => {
    const files = [...(data?.files ?? [])].filter((file) => file.type.startsWith("image/"));
    if (!savePicture || !files.length) return false;
    void insertPictures(view, files, pos, savePicture);
    return true;
  };
  // ProseMirror asks what a drop should become without saying where it lands.
  let drop: DragEvent | undefined;
  const landing = (view: EditorView): Selection => {
    const place = drop && drop.eventPhase !== Event.NONE && view.posAtCoords({ left: drop.clientX, top: drop.clientY });
    return place ? Selection.near(view.state.doc.resolve(place.pos)) : view.state.selection;
  };
  return new Plugin<Set<{ pos: number }>>({
    key: waiting,
    state: {
      init: () => new Set(),
      apply(tr, places) {
        for (const place of places) place.pos = tr.mapping.map(place.pos);
        return places;
      },
    },
    props: {
      clipboardTextParser: (text, $at, plain) => (plain ? sliceOfPlainText(text, $at) : sliceOfText(text, $at)),
      transformPastedHTML,
      transformPasted: (slice, view) => fitToSelection(slice, landing(view)),
      handleDOMEvents: { drop: (_, event) => void (drop = event) },
      handlePaste(view, { clipboardData }, slice) {
        const text = clipboardData?.getData("text/plain") ?? "";
        const { selection } = view.state;
        // Office programs put a picture of the copied text beside the text.
        const hasWords =
          clipboardData?.types.includes("text/html") && slice.content.textBetween(0, slice.content.size).trim();
        if (!hasWords && takePictures(view, clipboardData, selection.to)) return true;
        if (!selection.empty && isWebAddress(text) && !/\s/.test(text.trim()))
          return setLink(text)(view.state, view.dispatch);
        // A code editor's HTML is only its colours.
        if (!clipboardData?.types.includes("vscode-editor-data") || selection.$from.parent.type.spec.code) return false;
        const markdown = sliceOfText(text, selection.$from);
        view.dispatch(view.state.tr.replaceSelection(fitToSelection(markdown, selection)).scrollIntoView());
        return true;
      },
      handleDrop: (view, event) =>
        !view.dragging &&
        takePictures(
          view,
          event.dataTransfer,
          view.posAtCoords({ left: event.clientX, top: event.clientY })?.pos ?? view.state.selection.to,
        ),
    },
  });
}
