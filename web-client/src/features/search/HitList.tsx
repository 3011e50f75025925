import { FileText } from "lucide-react";
import type { Hit } from "../../api/wire";
import { FailureNote } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { snippetOf } from "./snippet";
import { useHits } from "./useHits";

function Snippet({ hit }: { hit: Hit }) {
  const [lead, match, tail] = snippetOf(hit);
  return (
    <span className="pd-hit-snippet" dir="auto">
      {lead}
      <mark>{match}</mark>
      {tail}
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
  const { t, tp } = useTexts();
  const { outcome, refetch } = useHits(query, folder);
  if (!outcome) return <ui.RowsSkeleton rows={3} label={t("Searching")} />;
  if ("failure" in outcome) return <FailureNote failure={outcome.failure} onRetry={refetch} />;

  const { hits, more } = outcome.hits;
  const answered = outcome.query;
  function summary() {
    if (hits.length === 0) return t("No document holds “{query}”.", { query: answered });
    if (more) return t("The first {n} matches. Type more to narrow them down.", { n: hits.length });
    return tp(hits.length, "{n} match", "{n} matches");
  }

  return (
    <div className="pd-hits" aria-busy={answered !== query}>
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
