import type { Editor } from "../../editor/api";
import { RECOUNT_MS, useEditorValue } from "../../session/useEditorValue";
import { useTexts } from "../../ui/texts";

const readWordCount = (editor: Editor) => editor.wordCount();

export function WordCount() {
  const { tp } = useTexts();
  const count = useEditorValue(readWordCount, RECOUNT_MS);
  return count === null ? null : <span>{tp(count, "{n} word", "{n} words")}</span>;
}
