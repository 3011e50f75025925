// The yardstick: Milkdown with CommonMark, GFM and undo.
import { defaultValueCtx, Editor, editorViewCtx, rootCtx } from "@milkdown/kit/core";
import { history } from "@milkdown/kit/plugin/history";
import { commonmark } from "@milkdown/kit/preset/commonmark";
import { gfm } from "@milkdown/kit/preset/gfm";
import { TextSelection } from "@milkdown/kit/prose/state";
import "@milkdown/kit/prose/view/style/prosemirror.css";
import { getMarkdown } from "@milkdown/kit/utils";

let editor;

globalThis.subject = {
  async open(element, markdown) {
    const configure = (context) => {
      context.set(rootCtx, element);
      context.set(defaultValueCtx, markdown);
    };
    editor = await Editor.make().config(configure).use(commonmark).use(gfm).use(history).create();
  },
  focusOn(words) {
    const view = editor.ctx.get(editorViewCtx);
    const { doc, tr } = view.state;
    doc.forEach(
      (block, pos) => block.textContent.startsWith(words) && tr.setSelection(TextSelection.create(doc, pos + 1)),
    );
    view.focus();
    view.dispatch(tr.scrollIntoView());
  },
  save: () => editor.action(getMarkdown()),
};
