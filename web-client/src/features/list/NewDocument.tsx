import { Plus, X } from "lucide-react";
import { useState, type FormEvent } from "react";
import { MAX_TITLE_LENGTH } from "../../api/limits";
import type { FolderName } from "../../api/wire";
import { Button, IconButton } from "../../ui/buttons";
import { formKeys } from "../../ui/keys";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import type { ListActions } from "./types";
import { UploadButton } from "./uploading";

interface NewDocumentProps {
  /** The folders to choose from, the likeliest first. */
  places: FolderName[];
  /** Offer Upload too. It is for folders that have no section, and so no Upload, of their own. */
  uploadsTo(folder: string): boolean;
  actions: ListActions;
  /** Given where the form was asked for: it then takes the focus, and Escape puts it away. */
  onCancel?(): void;
}

export function NewDocument({ places, uploadsTo, actions, onCancel }: NewDocumentProps) {
  const { t, explain } = useTexts();
  const api = useApi();
  const [title, setTitle] = useState("");
  const [chosen, setChosen] = useState("");
  const [busy, setBusy] = useState(false);
  const folder = (places.find(({ id }) => id === chosen) ?? places[0])?.id;
  if (!folder) return null;

  async function create(event: FormEvent) {
    event.preventDefault();
    if (busy || !folder) return;
    setBusy(true);
    try {
      const { id } = await api.create(folder, { title: title.trim() || t("Untitled") });
      actions.open({ folder, id, fresh: true });
    } catch (error) {
      actions.report([{ tone: "error", text: t("Could not make the document: {reason}", { reason: explain(error) }) }]);
    }
    setBusy(false);
  }

  const nameOf = (place: FolderName) =>
    places.some((other) => other !== place && other.name === place.name) ? place.path : place.name;
  return (
    <form className="pd-form-row" onSubmit={create} onKeyDown={formKeys(onCancel)}>
      <input
        className="pd-input"
        aria-label={t("Title of a new document")}
        placeholder={t("Title of a new document")}
        autoFocus={onCancel !== undefined}
        maxLength={MAX_TITLE_LENGTH}
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
      {places.length > 1 && (
        <select
          className="pd-input"
          aria-label={t("Folder")}
          value={folder}
          onChange={(event) => setChosen(event.target.value)}
        >
          {places.map((place) => (
            <option key={place.id} value={place.id}>
              {nameOf(place)}
            </option>
          ))}
        </select>
      )}
      <Button type="submit" variant="primary" icon={Plus}>
        {t("New document")}
      </Button>
      {uploadsTo(folder) && <UploadButton folder={folder} actions={actions} />}
      {onCancel && <IconButton icon={X} label={t("Cancel")} onClick={onCancel} />}
    </form>
  );
}
