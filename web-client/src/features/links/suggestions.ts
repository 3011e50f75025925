// The documents and headings that complete a typed address.
import fuzzysort from "fuzzysort";
import { useCallback, useMemo } from "react";
import { useOpenDocument } from "../../session/open";
import { useDocuments } from "../../session/useDocuments";
import { useApi } from "../../ui/services";
import { relativeAddress, wikiName } from "./address";
import { useAnswer } from "./useAnswer";

export interface Suggestion {
  /** A function, since it compares with every other path. */
  address(): string;
  words: string;
  /** The document's path. */
  detail: string;
  isHeading?: boolean;
}

const SHOWN = 8;
/** A wiki link cannot hold these, and has no way to escape them. */
const NOT_IN_WIKI_LINKS = /[[\]|`]/;

function best<Item>(query: string, items: readonly Item[], keys: string[]): Item[] {
  if (!query.trim()) return items.slice(0, SHOWN);
  return fuzzysort.go(query, items, { keys, limit: SHOWN }).map(({ obj }) => obj);
}

/** Documents for `query`, or after a `#` in it the headings of one. */
export function useSuggestions(query: string, wiki: boolean): Suggestion[] {
  const api = useApi();
  const { folder, id, doc, flush } = useOpenDocument();
  const listed = useDocuments(folder).answer?.documents;
  const documents = useMemo(
    () =>
      listed
        ?.filter(({ path }) => !wiki || !(NOT_IN_WIKI_LINKS.test(path) || path.includes("#")))
        .sort((a, b) => b.modified.localeCompare(a.modified)) ?? [],
    [listed, wiki],
  );
  const hash = query.indexOf("#");
  const name = hash < 0 ? null : query.slice(0, hash);

  const named = useAnswer(
    useCallback(async () => {
      if (name === null) return null;
      const resolved = name ? (await api.resolve(folder, id, [{ address: name, wiki }])).links[0]!.target : id;
      const target = documents.find((other) => other.id === resolved) ?? best(name, documents, ["label", "path"])[0];
      if (target?.id === id) await flush();
      return target && { ...target, isExact: !!resolved, ...(await api.document(folder, target.id).headings()) };
    }, [api, folder, id, name, wiki, documents, flush]),
  );
  const target = named.isCurrent ? named.answer : null;

  return useMemo(() => {
    const addressOf = (path: string) => (wiki ? wikiName(path, documents) : relativeAddress(doc.path, path));
    if (name === null) {
      const others = documents.filter((other) => other.id !== id);
      const found = best(query, others, ["label", "path"]);
      return found.map(({ label, path }) => ({ address: () => addressOf(path), words: label, detail: path }));
    }
    if (!target) return [];
    const start = target.isExact ? name : addressOf(target.path);
    const headings = target.headings.filter(({ text }) => text);
    return best(query.slice(hash + 1), headings, ["text", "slug"]).map((heading) => {
      const { text, slug } = heading;
      const isNamedByText =
        !/[#^]/.test(text) && !NOT_IN_WIKI_LINKS.test(text) && headings.find((it) => it.text === text) === heading;
      return {
        address: () => `${start}#${wiki && isNamedByText ? text : slug}`,
        words: text,
        detail: target.path,
        isHeading: true,
      };
    });
  }, [query, hash, name, wiki, documents, target, id, doc.path]);
}
