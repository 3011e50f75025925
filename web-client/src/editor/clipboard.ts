/** Takes pastes and drops: text, HTML, an address over selected words, and pictures. */
import { closeHistory, undo } from "prosemirror-history";
import type { Slice } from "prosemirror-model";
import { Plugin, Selection, type Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { sliceWithFreeLabels } from "../markdown/syntax/footnote";
import { isWebAddress, setLink } from "../markdown/syntax/link";
import type { EditorOptions } from "./api";
import { isOutside } from "./outside";
import { fitToSelection, pasteCode, pasteSlice, pasteText, sliceOfPlainText, transformPastedHTML } from "./pasted";
import { pastedSources } from "./pasted-sources";
import { insertPictures, takeEmbedded } from "./pictures";
import { plainText } from "./plain-text";
import type { DocumentText } from "./text";

/** VS Code's names for languages, where a fence has another. */
const FENCE_NAMES = new Map(Object.entries({ javascriptreact: "jsx", typescriptreact: "tsx", shellscript: "sh" }));

/** The language of text that was copied in VS Code, whose HTML is only its colours. */
function vsCodeLanguage(data: DataTransfer): string | undefined {
  if (!data.types.includes("vscode-editor-data")) return undefined;
  const mode = /"mode"\s*:\s*"([\w+#-]+)"/.exec(data.getData("vscode-editor-data"))?.[1] ?? "plaintext";
  return FENCE_NAMES.get(mode) ?? mode;
}

export function clipboard(options: EditorOptions, documentText: DocumentText): Plugin {
  /** How ProseMirror read the paste or drop that it is about to hand over, unless as HTML or into code. */
  let readAs: "text" | "plain" | undefined;
  /** Ends the offer to paste as plain text instead. */
  let withdraw: (() => void) | undefined;

  function offerPlainText(view: EditorView, text: string): void {
    const own = () => {
      withdraw = undefined;
      dismiss?.();
    };
    const dismiss = options.onMarkdownPaste?.(() => {
      if (withdraw !== own || view.isDestroyed || !view.editable) return;
      undo(view.state, view.dispatch);
      const { tr } = view.state;
      pasteSlice(tr, sliceOfPlainText(text, tr.selection.$from));
      view.dispatch(tr.scrollIntoView());
      view.focus();
    });
    withdraw = own;
  }

  /** Puts what was pasted or dropped at `at`. False leaves it to ProseMirror. */
  function take(view: EditorView, data: DataTransfer | null, slice: Slice, at: Selection): boolean {
    const how = readAs;
    readAs = undefined;
    if (!data) return false;
    const [text, html] = [data.getData("text/plain"), data.getData("text/html")];
    const files = [...data.files].filter((file) => file.type.startsWith("image/"));
    // Office programs put a picture of the copied text beside the text.
    if (options.savePicture && files.length && !(html && slice.content.textBetween(0, slice.content.size).trim())) {
      void insertPictures(
        view,
        files.map((file) => ({ file, pos: at.to })),
        options,
      );
      return true;
    }
    if (!at.empty && isWebAddress(text) && !/\s/.test(text.trim()) && setLink(text)(view.state, view.dispatch))
      return true;
    if (how === "plain" || at.$from.parent.type.spec.code || html.includes("data-pm-slice") || !slice.size)
      return false;

    // An undo step of its own, which the offer of plain text takes back.
    if (!at.eq(view.state.selection)) view.dispatch(view.state.tr.setSelection(at));
    const tr = closeHistory(view.state.tr).setMeta("paste", true);
    const language = text ? vsCodeLanguage(data) : undefined;
    if (!how && !language) {
      if (!/<img\b/i.test(html)) return false;
      const pictures = takeEmbedded(tr, pasteSlice(tr, slice), options);
      view.dispatch(tr.scrollIntoView());
      void insertPictures(view, pictures, options);
      return true;
    }
    if (language === "plaintext") pasteSlice(tr, sliceOfPlainText(text, at.$from));
    else if (language && language !== "markdown") pasteCode(tr, text, language);
    else pasteText(tr, text || data.getData("text/uri-list"), documentText.serialize(view.state).scope);
    view.dispatch(tr.scrollIntoView());
    if (tr.getMeta(pastedSources)) offerPlainText(view, text);
    return true;
  }

  // ProseMirror asks what a drop should become without saying where it lands.
  let drop: DragEvent | undefined;
  const landing = (view: EditorView): Selection => {
    const place = drop && drop.eventPhase !== Event.NONE && view.posAtCoords({ left: drop.clientX, top: drop.clientY });
    return place ? Selection.near(view.state.doc.resolve(place.pos)) : view.state.selection;
  };
  const isEdit = (tr: Transaction) => tr.docChanged && !isOutside(tr) && !tr.getMeta("appendedTransaction");
  return new Plugin({
    state: { init() {}, apply: (tr) => (isEdit(tr) ? withdraw?.() : undefined) },
    props: {
      clipboardTextParser(text, $at, plain) {
        readAs = plain ? "plain" : "text";
        return sliceOfPlainText(text, $at);
      },
      clipboardTextSerializer: (slice, view) => plainText(slice, view.state.selection.$from),
      transformPastedHTML,
      transformPasted(slice, view) {
        const at = landing(view);
        const isAsItStands = readAs || view.dragging || at.$from.parent.type.spec.code;
        return fitToSelection(isAsItStands ? slice : sliceWithFreeLabels(slice, view.state), at);
      },
      handleDOMEvents: { drop: (_, event) => void (drop = event) },
      handlePaste: (view, event, slice) => take(view, event.clipboardData, slice, view.state.selection),
      handleDrop(view, event, slice) {
        const isTaken = !view.dragging && take(view, event.dataTransfer, slice, landing(view));
        if (isTaken) view.focus();
        return isTaken;
      },
    },
  });
}
