import type { TextView } from "../../editor/api";
import { RECOUNT_MS, useViewValue } from "../../session/useEditorValue";
import { useTexts } from "../../ui/texts";

const readWordCount = (editor: TextView) => editor.wordCount();

export function WordCount() {
  const { tp } = useTexts();
  const count = useViewValue(readWordCount, RECOUNT_MS);
  return count === null ? null : <span>{tp(count, "{n} word", "{n} words")}</span>;
}
