// Ctrl+O opens a document by a few letters of its label or path.
import { useCallback, useEffect, useState, type RefObject } from "react";
import type { DocumentAddress, Opening } from "../../api/address";
import type { Listed } from "../../api/wire";
import { isSameDocument, readVisits } from "../../session/visits";
import { letterOf } from "../../ui/keys";
import { Picker } from "../../ui/Picker";
import { useApi, usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import type { Candidate, rank } from "./rank";

interface QuickOpenProps {
  /** Its folder is searched. Without one, the chat's is, or else every folder. */
  current?: DocumentAddress | null;
  chat?: string;
  /** The key works only in here. */
  within?: RefObject<HTMLElement>;
  onOpen(opening: Opening): void;
}

export function QuickOpen({ within, ...props }: QuickOpenProps) {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || letterOf(event) !== "o") return;
      if (within && !within.current?.contains(event.target as Node)) return;
      event.preventDefault();
      setShown(true);
    }
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  }, [within]);
  return shown && <DocumentPicker {...props} onClose={() => setShown(false)} />;
}

const candidatesOf = (folder: string, documents: Listed[]) =>
  documents.map(({ id, label, path }) => ({ folder, id, label, path }));

function useCandidates(folder: string | undefined, chat: string | undefined) {
  const api = useApi();
  const [loaded, setLoaded] = useState<{ candidates?: Candidate[]; rank?: typeof rank; failure?: unknown }>({});
  useEffect(() => {
    async function load() {
      const one = folder ? await api.folder(folder).documents() : chat && (await api.chatDocuments(chat));
      if (one) return candidatesOf(one.folder.id, one.documents);
      return (await api.folders()).folders.flatMap(({ id, documents }) => candidatesOf(id, documents));
    }
    // The matcher is a tenth of the first script, so it comes with the list.
    Promise.all([load(), import("./rank")]).then(
      ([candidates, { rank }]) => setLoaded({ candidates, rank }),
      (failure) => setLoaded({ failure }),
    );
  }, [api, folder, chat]);
  return loaded;
}

function DocumentPicker({ current, chat, onOpen, onClose }: QuickOpenProps & { onClose(): void }) {
  const { t, explain } = useTexts();
  const { local } = usePortal().ui.storage;
  const { candidates, rank, failure } = useCandidates(current?.folder, chat);
  // Without the open one, Enter goes back to the document before it.
  const [recent] = useState(() => readVisits(local).filter((visit) => !current || !isSameDocument(visit, current)));
  const find = useCallback((query: string) => rank?.(candidates!, query, recent), [rank, candidates, recent]);

  return (
    <Picker
      labels={{ dialog: t("Open a document"), field: t("Name or path"), list: t("Documents") }}
      placeholder={t("Open a document by its name or path")}
      find={find}
      keyOf={({ folder, id }) => `${folder}/${id}`}
      empty={failure ? explain(failure) : candidates ? t("No document has such a name.") : t("Loading the documents…")}
      onPick={({ folder, id }) => {
        onClose();
        onOpen({ folder, id });
      }}
      onClose={onClose}
    >
      {({ label, path }) => (
        <>
          <span>{label}</span> <span className="pd-muted">{path}</span>
        </>
      )}
    </Picker>
  );
}
