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
    too_many: t("This folder has 1000 documents, which is the limit."),
  };
  return (
    <ul className="pd-rows">
      {documents.map((doc) => (
        <DocumentRow key={doc.id} folder={folder} doc={doc} actions={actions} />
      ))}
      {skipped.map(({ name, reason }) => (
        <li key={name} className="pd-row pd-skipped">
          <FileX aria-hidden />
          <span>{t("{name} is not a document. {reason}", { name, reason: reasons[reason] })}</span>
        </li>
      ))}
    </ul>
  );
}
