import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";

export function EditorNotLoaded({ error }: { error: unknown }) {
  const { t, explain } = useTexts();
  return (
    <Note tone="error" actions={<Button onClick={() => location.reload()}>{t("Reload the page")}</Button>}>
      {t("The editor could not be loaded, so the document is read-only here: {reason}", { reason: explain(error) })}
    </Note>
  );
}
