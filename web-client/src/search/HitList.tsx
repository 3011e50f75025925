import { FileText } from "lucide-react";
import { usePortal } from "../context";
import { useTexts } from "../texts";
import { Button } from "../ui/buttons";
import { Note } from "../ui/Note";
import type { Hit } from "../wire";
import { useHits } from "./useHits";

// The server cuts a line about this many units before and after the match, in mid-word.
const CUT_LEAD = 39;
const CUT_TAIL = 99;

function Snippet({ hit: { snippet, snippetStart, start, end } }: { hit: Hit }) {
  const lead = snippet.slice(0, start - snippetStart);
  const tail = snippet.slice(end - snippetStart);
  return (
    <span className="pd-hit-snippet">
      {lead.length < CUT_LEAD ? lead : lead.replace(/^(\S{0,20}\s)?/, "…")}
      <mark>{snippet.slice(start - snippetStart, end - snippetStart)}</mark>
      {tail.length < CUT_TAIL ? tail : tail.replace(/(\s\S{0,20})?$/, "…")}
    </span>
  );
}

function byDocument(hits: Hit[]): [string, Hit[]][] {
  const groups = new Map<string, Hit[]>();
  for (const hit of hits) {
    const key = `${hit.folder}/${hit.id}`;
    groups.set(key, [...(groups.get(key) ?? []), hit]);
  }
  return [...groups];
}

interface HitListProps {
  query: string;
  folder?: string;
  onOpen(hit: Hit): void;
}

export function HitList({ query, folder, onOpen }: HitListProps) {
  const { ui } = usePortal();
  const { t, tp, explain } = useTexts();
  const { outcome, askAgain } = useHits(query, folder);
  if (!outcome) return <ui.RowsSkeleton rows={3} label={t("Searching")} />;
  if ("failure" in outcome)
    return (
      <Note tone="error" actions={<Button onClick={askAgain}>{t("Try again")}</Button>}>
        {explain(outcome.failure)}
      </Note>
    );

  const { hits, more } = outcome.hits;
  function summary() {
    if (hits.length === 0) return t("No document holds “{query}”.", { query: outcome!.query });
    if (more) return t("The first {n} matches. Type more to narrow them down.", { n: hits.length });
    return tp(hits.length, "{n} match", "{n} matches");
  }

  return (
    <div className="pd-hits" aria-busy={outcome.query !== query}>
      <p className="pd-muted" role="status">
        {summary()}
      </p>
      {byDocument(hits).map(([key, found]) => (
        <div key={key} className="pd-hits-document" role="group" aria-label={found[0]!.title}>
          <p className="pd-hits-title">
            <FileText aria-hidden />
            <strong>{found[0]!.title}</strong>
            <span className="pd-muted">{found[0]!.name}</span>
          </p>
          {found.map((hit) => (
            <button key={hit.start} type="button" className="pd-hit" onClick={() => onOpen(hit)}>
              <Snippet hit={hit} />
              <span className="pd-muted">{t("Line {n}", { n: hit.line })}</span>
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}
