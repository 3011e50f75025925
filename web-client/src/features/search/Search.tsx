import { Search as SearchIcon, X } from "lucide-react";
import { useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Opening } from "../../api/address";
import { MAX_QUERY_LENGTH } from "../../api/limits";
import { IconButton } from "../../ui/buttons";
import { isComposing } from "../../ui/keys";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { HitList } from "./HitList";

interface SearchProps {
  /** Default: every folder. */
  folder?: string;
  onOpen(opening: Opening): void;
  /** Shown while nothing is searched for. */
  children: ReactNode;
}

export function Search({ folder, onOpen, children }: SearchProps) {
  const { t } = useTexts();
  const { session } = usePortal().ui.storage;
  // The query is restored when the person comes back from a hit.
  const key = `pithagoras-docs/search/${folder ?? "all"}`;
  const [query, setQuery] = useState(() => session.get(key) ?? "");
  const input = useRef<HTMLInputElement>(null);
  const searching = query.trim() !== "";

  function type(text: string) {
    session.remove(key);
    setQuery(text);
  }

  function clear() {
    type("");
    input.current?.focus();
  }

  function open(opening: Opening) {
    session.set(key, query);
    onOpen(opening);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (!searching || isComposing(event.nativeEvent)) return;
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .pd-hit")];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === "Escape") clear();
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0)
      event.currentTarget.querySelector<HTMLElement>("[aria-busy=false] .pd-hit")?.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <>
      <div className="pd-search" role="search" aria-label={t("Documents")} onKeyDown={onKeyDown}>
        <div className="pd-search-field">
          <SearchIcon aria-hidden />
          <input
            ref={input}
            className="pd-input"
            type="search"
            aria-label={t("Search the documents")}
            placeholder={t("Search the documents")}
            maxLength={MAX_QUERY_LENGTH}
            value={query}
            onChange={(event) => type(event.target.value)}
          />
          {query && <IconButton icon={X} label={t("Clear the search")} onClick={clear} />}
        </div>
        {searching && <HitList query={query.trim()} folder={folder} onOpen={open} />}
      </div>
      {!searching && children}
    </>
  );
}
