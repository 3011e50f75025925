import { useEffect, useState } from "react";
import type { Trashed } from "../../api/wire";
import { shortPath } from "../../lib/paths";
import { Button } from "../../ui/buttons";
import { usePortal, useServices } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import type { ListActions } from "./types";

type Entry = Trashed & { folder: string };

interface TrashProps {
  /** The ids of the folders, joined by spaces. */
  folders: string;
  /** A new object whenever the list was fetched. */
  list: unknown;
  actions: ListActions;
}

/** The documents that were deleted in the last 30 days. */
export function Trash({ folders, list, actions }: TrashProps) {
  const { t, tp, explain, when } = useTexts();
  const { api, trashed } = useServices();
  const { confirm } = usePortal().ui;
  const [entries, setEntries] = useState<Entry[]>([]);

  useEffect(() => {
    let wanted = true;
    async function load() {
      const all: Entry[] = [];
      for (const folder of folders.split(" ").filter(Boolean)) {
        // The list says why a folder cannot be opened.
        const trash = wanted
          ? await api
              .folder(folder)
              .trash()
              .catch(() => null)
          : null;
        all.push(...(trash?.documents ?? []).map((entry) => ({ ...entry, folder })));
      }
      if (wanted) setEntries(all);
    }
    void load();
    return () => void (wanted = false);
  }, [api, folders, list]);

  async function run({ id }: Entry, request: (id: string) => Promise<unknown>) {
    try {
      await request(id);
      if (trashed.get()?.id === id) trashed.set(null);
    } catch (error) {
      actions.report([{ tone: "error", text: explain(error) }]);
    }
    await actions.reload();
  }

  async function purge(entry: Entry) {
    const question = {
      title: t("Delete “{title}” for good?", { title: entry.label }),
      message: t(
        "Its comments are deleted, and it cannot be restored. Its earlier texts stay in the git history of the portal's data folder.",
      ),
      confirmLabel: t("Delete for good"),
    };
    if (await confirm({ ...question, danger: true })) await run(entry, api.folder(entry.folder).purge);
  }

  return (
    entries.length > 0 && (
      <details className="pd-aside">
        <summary>{tp(entries.length, "{n} document in the trash", "{n} documents in the trash")}</summary>
        <ul>
          {entries.map((entry) => {
            const name = shortPath(entry.path);
            return (
              <li key={`${entry.folder}/${entry.id}`} className="pd-gone">
                <span className="pd-row-words">
                  <span className="pd-row-title">{entry.label}</span>
                  <span className="pd-row-facts">
                    {name} · {when(entry.deleted)}
                  </span>
                </span>
                <Button
                  data-single-click
                  aria-label={t("Restore {name}", { name })}
                  onClick={() => run(entry, api.folder(entry.folder).restore)}
                >
                  {t("Restore")}
                </Button>
                <Button
                  variant="danger"
                  aria-label={t("Delete for good: {name}", { name })}
                  onClick={() => purge(entry)}
                >
                  {t("Delete for good")}
                </Button>
              </li>
            );
          })}
        </ul>
      </details>
    )
  );
}
