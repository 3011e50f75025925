import type { Editor } from "../editor/api";
import { useTexts } from "../texts";
import { RECOUNT_MS, useEditorValue } from "./useEditorValue";

const readWordCount = (editor: Editor) => editor.wordCount();

export function WordCount() {
  const { tp } = useTexts();
  const count = useEditorValue(readWordCount, RECOUNT_MS);
  return count === null ? null : <span>{tp(count, "{n} word", "{n} words")}</span>;
}
