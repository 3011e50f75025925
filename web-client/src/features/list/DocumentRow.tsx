import { FileText, Pencil, Trash2 } from "lucide-react";
import { memo, useRef, useState, useSyncExternalStore } from "react";
import { unsentKey } from "../../api/Unsent";
import type { Listed } from "../../api/wire";
import { directoryOf, joinPath, shortPath } from "../../lib/paths";
import { useDelete } from "../../session/useDelete";
import { useMove } from "../../session/useMove";
import { IconButton } from "../../ui/buttons";
import { DocumentLink } from "../../ui/DocumentLink";
import { RenameField } from "../../ui/RenameField";
import { useApi, useUnsent } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import type { ListActions } from "./types";

interface RowProps {
  folder: string;
  doc: Listed;
  actions: ListActions;
}

/** Each save anywhere brings a whole new list, of which one row differs. */
export const DocumentRow = memo(
  Row,
  (old, next) => old.actions === next.actions && JSON.stringify(old.doc) === JSON.stringify(next.doc),
);

function Row({ folder, doc, actions }: RowProps) {
  const { t, explain, when } = useTexts();
  const api = useApi();
  const askAndDelete = useDelete();
  const move = useMove();
  const [renaming, setRenaming] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  const renameButton = useRef<HTMLButtonElement>(null);
  const { id } = doc;
  const name = shortPath(doc.path);
  const rename = (to: string) =>
    move(folder, (dry) => api.document(folder, id).move(joinPath(directoryOf(doc.path), to), dry)).finally(
      actions.reload,
    );

  async function remove() {
    const neighbour = row.current?.nextElementSibling ?? row.current?.previousElementSibling;
    const next = neighbour?.querySelector("a") ?? row.current?.closest<HTMLElement>(".pd-list");
    try {
      if (!(await askAndDelete(folder, doc))) return;
      await actions.reload();
      next?.focus();
    } catch (error) {
      actions.report([{ tone: "error", text: t("Could not delete: {reason}", { reason: explain(error) }) }]);
    }
  }

  return (
    <li ref={row} className="pd-row">
      <div className="pd-row-line">
        <DocumentLink className="pd-row-open" data-document={id} to={{ folder, id }} onOpen={actions.open}>
          <FileText aria-hidden />
          <span className="pd-row-words">
            <span className="pd-row-title">{doc.label}</span>
            <span className="pd-row-facts">
              {name} · <time dateTime={doc.modified}>{when(doc.modified)}</time>
            </span>
          </span>
          <Badges folder={folder} doc={doc} />
        </DocumentLink>
        <div className="pd-row-buttons">
          <IconButton
            ref={renameButton}
            icon={Pencil}
            label={t("Rename {name}", { name })}
            onClick={() => setRenaming(true)}
          />
          <IconButton icon={Trash2} label={t("Delete {name}", { name })} data-single-click onClick={remove} />
        </div>
      </div>
      {renaming && (
        <RenameField
          name={doc.name}
          rename={rename}
          onClose={() => {
            setRenaming(false);
            renameButton.current?.focus();
          }}
        />
      )}
    </li>
  );
}

function useIsKept(key: string) {
  const unsent = useUnsent();
  return useSyncExternalStore(unsent.changed.on, () => unsent.has(key));
}

function Badges({ folder, doc }: Omit<RowProps, "actions">) {
  const { t, tp } = useTexts();
  const address = { folder, id: doc.id };
  const atRisk = [
    useIsKept(unsentKey("draft", address)) && t("Unsaved changes"),
    useIsKept(unsentKey("comment-drafts", address)) && t("Unsent comment"),
  ];
  const fromChat = doc.chatTitle ? t("From the chat {title}", { title: doc.chatTitle }) : t("From a chat that is gone");
  const plain = [
    doc.otherChat ? fromChat : doc.scope === "chat" && t("A chat's own"),
    doc.readOnly && t("Read-only"),
    doc.openThreads > 0 && tp(doc.openThreads, "{n} open comment", "{n} open comments"),
    doc.askingThreads > 0 && tp(doc.askingThreads, "{n} waits for the agent", "{n} wait for the agent"),
  ];
  const news = [
    doc.new === true && t("New"),
    doc.answeredThreads > 0 && tp(doc.answeredThreads, "{n} answer from the agent", "{n} answers from the agent"),
    doc.newThreads > 0 && tp(doc.newThreads, "{n} new comment", "{n} new comments"),
    doc.unreviewed > 0 && tp(doc.unreviewed, "{n} change to review", "{n} changes to review"),
  ];
  const badges = (texts: (string | false)[], className: string) =>
    texts.map(
      (text) =>
        text && (
          <span key={text} className={className}>
            {text}
          </span>
        ),
    );
  return (
    <span className="pd-badges">
      {badges(atRisk, "pd-badge pd-badge-unsent")}
      {badges(news, "pd-badge pd-badge-news")}
      {badges(plain, "pd-badge")}
    </span>
  );
}
