import { FileText } from "lucide-react";
import type { Opening } from "../../api/address";
import type { Excerpt } from "../../api/wire";
import { shortPath } from "../../lib/paths";
import { DocumentLink } from "../../ui/DocumentLink";
import { FailureNote } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { snippetOf } from "./snippet";
import { useHits } from "./useHits";

function Snippet({ hit }: { hit: Excerpt }) {
  const [lead, match, tail] = snippetOf(hit);
  return (
    <span className="pd-hit-snippet" dir="auto">
      {lead}
      <mark>{match}</mark>
      {tail}
    </span>
  );
}

interface HitListProps {
  query: string;
  folder?: string;
  onOpen(opening: Opening): void;
}

export function HitList({ query, folder, onOpen }: HitListProps) {
  const { ui } = usePortal();
  const { t, tp } = useTexts();
  const { outcome, refetch } = useHits(query, folder);
  if (!outcome) return <ui.RowsSkeleton rows={3} label={t("Searching")} />;
  if ("failure" in outcome) return <FailureNote failure={outcome.failure} onRetry={refetch} />;

  const { documents, more } = outcome.found;
  const answered = outcome.query;
  function summary() {
    if (documents.length === 0) return t("No document holds “{query}”.", { query: answered });
    if (more) return t("The best {n} documents. Type more to narrow them down.", { n: documents.length });
    return tp(documents.length, "{n} document found", "{n} documents found");
  }

  return (
    <div className="pd-hits" aria-busy={answered !== query}>
      <p className="pd-muted" role="status">
        {summary()}
      </p>
      {documents.map(({ folder, id, label, path, hits }) => (
        <div key={`${folder}/${id}`} className="pd-hits-document" role="group" aria-label={label}>
          <DocumentLink
            className={hits.length > 0 ? "pd-hits-title" : "pd-hits-title pd-hit"}
            tabIndex={hits.length > 0 ? -1 : 0}
            to={{ folder, id }}
            onOpen={onOpen}
          >
            <FileText aria-hidden />
            <strong>{label}</strong>
            <span className="pd-muted">{shortPath(path)}</span>
          </DocumentLink>
          {hits
            .filter(({ line }, index) => line !== hits[index - 1]?.line)
            .map((hit) => (
              <button
                key={hit.start}
                type="button"
                className="pd-hit"
                onClick={() => onOpen({ folder, id, range: { start: hit.start, end: hit.end } })}
              >
                <Snippet hit={hit} />
                <span className="pd-muted">{t("Line {n}", { n: hit.line })}</span>
              </button>
            ))}
        </div>
      ))}
    </div>
  );
}
