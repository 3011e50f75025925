import { useState } from "react";
import type { Opening } from "../../api/address";
import type { Listed } from "../../api/wire";
import { fileNameOf, joinPath, stemOf } from "../../lib/paths";
import type { PathRequest } from "../../session/PathDialog";
import { useDelete } from "../../session/useDelete";
import { useMove } from "../../session/useMove";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import type { Row } from "./rows";

export type TreeActions = ReturnType<typeof useTreeActions>;

interface Callbacks {
  reload(): Promise<void>;
  onOpen(opening: Opening): void;
  onDeleted(id: string): void;
  onMoved(from: string, to: string): void;
}

/** New, rename, move and delete, with the dialog that is open and the last failure. */
export function useTreeActions(folder: string, { reload, onOpen, onDeleted, onMoved }: Callbacks) {
  const { t } = useTexts();
  const api = useApi();
  const move = useMove();
  const askAndDelete = useDelete();
  const [dialog, setDialog] = useState<PathRequest | null>(null);
  const [failure, setFailure] = useState<unknown>(null);

  async function moveTo({ path, doc }: Row, to: string) {
    const isMoved = await move(folder, (dry) =>
      doc ? api.document(folder, doc.id).move(to, dry) : api.folder(folder).move(path, to, dry),
    ).finally(reload);
    if (isMoved) onMoved(path, to);
    return isMoved;
  }

  async function create(path: string) {
    const { id } = await api.create(folder, { title: stemOf(path), path });
    await reload();
    onOpen({ folder, id, fresh: true });
    return true;
  }

  function askToMove(row: Row, focus: PathRequest["focus"]) {
    const name = fileNameOf(row.path);
    const [title, action] =
      focus === "name" ? [t("Rename {name}", { name }), t("Rename")] : [t("Move {name}", { name }), t("Move")];
    setDialog({ title, action, focus, path: row.path, isDocument: !!row.doc, submit: (to) => moveTo(row, to) });
  }

  return {
    dialog,
    closeDialog: () => setDialog(null),
    failure,
    clearFailure: () => setFailure(null),
    askToMove,
    askToCreate(directory: string) {
      const title = t("New document");
      setDialog({
        title,
        action: title,
        focus: "name",
        path: joinPath(directory, ""),
        isDocument: true,
        submit: create,
      });
    },
    drop: (row: Row, directory: string) => moveTo(row, joinPath(directory, fileNameOf(row.path))).catch(setFailure),
    remove: (doc: Listed) =>
      askAndDelete(folder, doc)
        .then((deleted) => deleted && onDeleted(doc.id), setFailure)
        .finally(reload),
  };
}
