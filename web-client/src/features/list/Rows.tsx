import { FileX } from "lucide-react";
import { useMemo, useState } from "react";
import type { Listed, Skipped, SkipReason } from "../../api/wire";
import { isMarkdown, shortPath } from "../../lib/paths";
import { Button } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { arrange, type Arrangement } from "./arranging";
import { DocumentRow } from "./DocumentRow";
import type { ListActions } from "./types";

const ROWS_AT_ONCE = 200;

interface RowsProps {
  folder: string;
  documents: Listed[];
  skipped: Skipped[];
  arrangement: Arrangement;
  actions: ListActions;
}

/** A folder's documents, then its Markdown files that are none. */
export function Rows({ folder, documents, skipped, arrangement: { byDate, waitingOnly }, actions }: RowsProps) {
  const { t, tp } = useTexts();
  const arranged = useMemo(() => arrange(documents, { byDate, waitingOnly }), [documents, byDate, waitingOnly]);
  const [most, setMost] = useState(ROWS_AT_ONCE);
  const left = Math.max(0, arranged.length - most) + Math.max(0, skipped.length - most);
  const reasons: Record<SkipReason, string> = {
    too_large: t("It is bigger than 1 MB."),
    link: t("It is a link."),
    second_name: t("The file has a second name (a hard link)."),
    not_a_file: t("It is not a plain file."),
    unreadable: t("The portal is not allowed to read it."),
    bad_name: t("Its name cannot be a document's."),
    too_deep: t("It is more than 32 levels deep."),
    too_many_entries: t("It has more than the 2000 entries that the portal lists."),
    too_many: t("The limit is 20,000 documents, and 1000 at the top of documents."),
  };
  return (
    <ul className="pd-rows">
      {arranged.slice(0, most).map((doc) => (
        <DocumentRow key={doc.id} folder={folder} doc={doc} actions={actions} />
      ))}
      {skipped.slice(0, most).map(({ path, reason }) => (
        <li key={path} className="pd-row pd-skipped">
          <FileX aria-hidden />
          <span>
            {t(isMarkdown(path) ? "{name} is not a document. {reason}" : "Files in {name} are left out. {reason}", {
              name: shortPath(path),
              reason: reasons[reason],
            })}
          </span>
        </li>
      ))}
      {waitingOnly && arranged.length === 0 && (
        <li className="pd-row pd-rows-foot pd-muted">{t("Nothing waits for you here.")}</li>
      )}
      {left > 0 && (
        <li className="pd-row pd-rows-foot">
          <Button variant="quiet" onClick={() => setMost(most * 2)}>
            {tp(left, "Show more ({n} is left)", "Show more ({n} are left)")}
          </Button>
        </li>
      )}
    </ul>
  );
}
