import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { useStored } from "../../ui/useStored";

/** Says that the folder's history and comments started afresh, and where the earlier store is. */
export function SetAside({ path }: { path: string }) {
  const { t } = useTexts();
  const [dismissed, dismiss] = useStored(`set-aside/${path}`);
  return dismissed ? null : (
    <Note tone="warning" onDismiss={() => dismiss("yes")}>
      {t(
        "Another folder took this one's place, so its history and comments started afresh. The earlier ones are kept in {path}.",
        { path },
      )}
    </Note>
  );
}
