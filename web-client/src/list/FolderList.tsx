import { FileText, Folder as FolderIcon } from "lucide-react";
import type { Opening } from "../address";
import { useApi, usePortal } from "../context";
import { explainRefusal } from "../refusals";
import { Search } from "../search";
import { useTexts } from "../texts";
import { Note } from "../ui/Note";
import type { Folder } from "../wire";
import { ListFrame, type ListActions } from "./ListFrame";
import { NewDocument } from "./NewDocument";
import { Rows } from "./Rows";
import { UploadButton, useDropping } from "./uploading";
import { useLiveList } from "./useLiveList";

/** The Documents page's list: a section for each folder that has documents. */
export function FolderList({ from, onOpen }: { from?: string; onOpen(opening: Opening): void }) {
  const { t } = useTexts();
  const { PageHeader, Empty } = usePortal().ui;
  const live = useLiveList(useApi().folders);
  const { folders = [], places = [] } = live.list ?? {};
  const hasSection = (id: string) => folders.some((folder) => folder.id === id);
  const candidates = folders.length > 0 ? folders : places;

  const head = (actions: ListActions) => (
    <>
      <PageHeader
        icon={<FileText aria-hidden />}
        title={t("Documents")}
        description={t("Markdown files that you and the agent write together, with comments and a history.")}
      />
      <NewDocument
        places={[...places.filter(({ id }) => hasSection(id)), ...places.filter(({ id }) => !hasSection(id))]}
        uploadsTo={(id) => !hasSection(id)}
        actions={actions}
      />
    </>
  );

  return (
    <ListFrame
      live={live}
      from={from}
      dropInto={candidates.length === 1 ? candidates[0]?.id : undefined}
      onOpen={onOpen}
      head={head}
    >
      {({ problems = [] }, actions) => (
        <>
          {problems.map((problem) => (
            <Note key={problem.id} tone="error">
              {t("The documents in {path} could not be opened: {reason}", {
                path: problem.path,
                reason: explainRefusal(t, problem),
              })}
            </Note>
          ))}
          {folders.length > 0 && (
            <Search onOpen={onOpen}>
              {folders.map((folder) => (
                <FolderSection key={folder.id} folder={folder} actions={actions} />
              ))}
            </Search>
          )}
          {folders.length === 0 && problems.length === 0 && (
            <Empty>
              {places.length > 0
                ? t("No documents yet. Make one, drop Markdown files here, or ask the agent to write one.")
                : t("Documents are kept in a chat's folder. Start a chat first.")}
            </Empty>
          )}
        </>
      )}
    </ListFrame>
  );
}

function FolderSection({ folder, actions }: { folder: Folder; actions: ListActions }) {
  const dropping = useDropping(folder.id, actions);
  return (
    <section className="pd-folder" aria-label={folder.path} {...dropping}>
      <div className="pd-folder-head">
        <FolderIcon aria-hidden />
        <h2>{folder.name}</h2>
        <span className="pd-row-facts" title={folder.path}>
          {folder.path}
        </span>
        <UploadButton folder={folder.id} actions={actions} />
      </div>
      <Rows folder={folder.id} documents={folder.documents} skipped={folder.skipped} actions={actions} />
    </section>
  );
}
