import { FileX } from "lucide-react";
import type { Listed, Skipped, SkipReason } from "../../api/wire";
import { useTexts } from "../../ui/texts";
import { DocumentRow } from "./DocumentRow";
import type { ListActions } from "./types";

interface RowsProps {
  folder: string;
  documents: Listed[];
  skipped: Skipped[];
  actions: ListActions;
}

/** A folder's documents, then its Markdown files that are none. */
export function Rows({ folder, documents, skipped, actions }: RowsProps) {
  const { t } = useTexts();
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
      {documents.map((doc) => (
        <DocumentRow key={doc.id} folder={folder} doc={doc} actions={actions} />
      ))}
      {skipped.map(({ name, reason }) => (
        <li key={name} className="pd-row pd-skipped">
          <FileX aria-hidden />
          <span>
            {t(
              /\.(md|markdown)$/i.test(name)
                ? "{name} is not a document. {reason}"
                : "Files in {name} are left out. {reason}",
              { name, reason: reasons[reason] },
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}
