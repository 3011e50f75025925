// Ctrl+O opens a document by a few letters of its label or path.
import { useCallback, useEffect, useId, useMemo, useState, type KeyboardEvent, type RefObject } from "react";
import type { DocumentAddress, Opening } from "../../api/address";
import type { Listed } from "../../api/wire";
import { isSameDocument, readVisits } from "../../session/visits";
import { Dialog } from "../../ui/Dialog";
import { isComposing, letterOf } from "../../ui/keys";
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
    function onKey(event: globalThis.KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || letterOf(event) !== "o") return;
      if (within && !within.current?.contains(event.target as Node)) return;
      event.preventDefault();
      setShown(true);
    }
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  }, [within]);
  return shown && <Picker {...props} onClose={() => setShown(false)} />;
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

function Picker({ current, chat, onOpen, onClose }: QuickOpenProps & { onClose(): void }) {
  const { t, explain } = useTexts();
  const { local } = usePortal().ui.storage;
  const { candidates, rank, failure } = useCandidates(current?.folder, chat);
  // Without the open one, Enter goes back to the document before it.
  const [recent] = useState(() => readVisits(local).filter((visit) => !current || !isSameDocument(visit, current)));
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState(0);
  const [entered, setEntered] = useState(false);
  const found = useMemo(() => rank?.(candidates!, query, recent) ?? [], [rank, candidates, query, recent]);
  const list = useId();

  const open = useCallback(
    ({ folder, id }: Candidate) => {
      onClose();
      onOpen({ folder, id });
    },
    [onClose, onOpen],
  );

  useEffect(
    () => void document.getElementById(`${list}-${chosen}`)?.scrollIntoView({ block: "nearest" }),
    [list, chosen, found],
  );
  // A quick Enter can come before the list.
  useEffect(() => {
    if (!entered || !candidates) return;
    setEntered(false);
    if (found[chosen]) open(found[chosen]);
  }, [entered, candidates, found, chosen, open]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter") setEntered(true);
    else if (step) setChosen((chosen + step) % (found.length || 1));
    else return;
    event.preventDefault();
  }

  return (
    <Dialog label={t("Open a document")} onClose={onClose}>
      <input
        className="pd-input"
        role="combobox"
        aria-label={t("Name or path")}
        aria-expanded={found.length > 0}
        aria-controls={list}
        aria-activedescendant={found[chosen] && `${list}-${chosen}`}
        placeholder={t("Open a document by its name or path")}
        spellCheck={false}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setChosen(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={list} className="pd-quick-open" role="listbox" aria-label={t("Documents")} hidden={found.length === 0}>
        {found.map((doc, index) => (
          <li
            key={`${doc.folder}/${doc.id}`}
            id={`${list}-${index}`}
            role="option"
            aria-selected={index === chosen}
            onClick={() => open(doc)}
          >
            <span>{doc.label}</span> <span className="pd-muted">{doc.path}</span>
          </li>
        ))}
      </ul>
      {found.length === 0 && (
        <p className="pd-muted" role="status">
          {failure ? explain(failure) : candidates ? t("No document has such a name.") : t("Loading the documents…")}
        </p>
      )}
    </Dialog>
  );
}
