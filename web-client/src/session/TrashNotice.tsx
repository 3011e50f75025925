import { useState, useSyncExternalStore } from "react";
import { Button } from "../ui/buttons";
import { Note } from "../ui/Note";
import { useServices } from "../ui/services";
import { useTexts } from "../ui/texts";

/** Offers Undo for the document that was deleted last. */
export function TrashNotice({ onRestored }: { onRestored(): void }) {
  const { t, explain } = useTexts();
  const { api, trashed } = useServices();
  const last = useSyncExternalStore(trashed.changed.on, trashed.get);
  const [failure, setFailure] = useState<{ of: unknown; error: unknown }>();
  if (!last) return null;

  async function undo({ folder, id }: NonNullable<typeof last>) {
    try {
      await api.folder(folder).restore(id);
      trashed.set(null);
      onRestored();
    } catch (error) {
      setFailure({ of: last, error });
    }
  }

  const failed = failure?.of === last;
  return (
    <Note
      tone={failed ? "error" : "info"}
      actions={
        <Button data-single-click onClick={() => undo(last)}>
          {t("Undo")}
        </Button>
      }
      onDismiss={() => trashed.set(null)}
    >
      {failed
        ? t("Could not restore: {reason}", { reason: explain(failure.error) })
        : t("“{title}” is in the trash.", { title: last.label })}
    </Note>
  );
}
