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
};
