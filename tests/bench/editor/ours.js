// The editor under test, as the page uses it.
import { createEditor } from "../../../web-client/src/editor/index.ts";
import "../../../web-client/src/editor/editor.css";

let editor;

globalThis.subject = {
  open(element, markdown) {
    editor = createEditor(element, { markdown, label: "Text", onSelection: () => editor.active() });
  },
  focusOn(words) {
    const start = editor.markdown().indexOf(words);
    editor.select({ start, end: start });
    editor.reveal({ start, end: start });
    editor.focus();
  },
  save: () => editor.markdown(),
  /** Comments on `count` words spread over the text, with what the page asks of them in each frame. */
  mark(count) {
    const words = [...editor.markdown().matchAll(/(?<= )[a-z]{4,}(?= )/g)];
    const marks = Array.from({ length: count }, (_, index) => {
      const word = words[Math.floor((index * words.length) / count)];
      return { id: String(index), start: word.index, end: word.index + word[0].length, class: "commented" };
    });
    editor.setMarks("comments", marks);
    this.eachFrame = () => {
      const [id] = editor.markTops("comments").keys();
      if (id) editor.markRect("comments", id);
    };
  },
};
