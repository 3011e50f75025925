import { FileText, Folder as FolderIcon, Plus } from "lucide-react";
import { useRef, useState, type ComponentType } from "react";
import { flushSync } from "react-dom";
import type { Folder, FolderName } from "../../api/wire";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { explainRefusal } from "../../ui/refusals";
import { useApi, usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { ActivityButton } from "./ActivityButton";
import { useArrangement, type Arrangement } from "./arranging";
import { ListFrame } from "./ListFrame";
import { NewDocument } from "./NewDocument";
import { Rows } from "./Rows";
import { SetAside } from "./SetAside";
import type { ListActions, ListProps } from "./types";
import { UploadButton, useDropZone } from "./uploading";
import { useLiveList } from "./useLiveList";

interface FolderListProps extends ListProps {
  /** Ends the page. */
  foot: ComponentType<{ places: readonly FolderName[] }>;
}

/** The Documents page's list: a section for each folder that has documents. */
export function FolderList({ from, onOpen, onActivity, search: Search, foot: Foot }: FolderListProps) {
  const { t } = useTexts();
  const { PageHeader, Empty } = usePortal().ui;
  const live = useLiveList(useApi().folders);
  const { folders = [], places = [] } = live.list ?? {};
  const { arrangement, controls } = useArrangement(folders.flatMap(({ documents }) => documents).length);
  const hasSection = (id: string) => folders.some((folder) => folder.id === id);
  const candidates = folders.length > 0 ? folders : places;
  const [asked, setAsked] = useState(false);
  const newButton = useRef<HTMLButtonElement>(null);
  const empty = live.list !== undefined && folders.length === 0;

  function ask() {
    setAsked(true);
    // The stream says nothing of a new chat's folder until it has a document.
    void live.reload();
  }

  function cancel() {
    flushSync(() => setAsked(false));
    newButton.current?.focus();
  }

  const head = (actions: ListActions) => (
    <>
      <PageHeader
        icon={<FileText aria-hidden />}
        title={t("Documents")}
        description={t("Markdown files that you and the agent write together.")}
        action={
          folders.length > 0 &&
          !asked && (
            <Button ref={newButton} variant="primary" icon={Plus} onClick={ask}>
              {t("New document")}
            </Button>
          )
        }
      />
      {(asked || empty) && (
        <NewDocument
          places={[...places.filter(({ id }) => hasSection(id)), ...places.filter(({ id }) => !hasSection(id))]}
          uploadsTo={(id) => !hasSection(id)}
          actions={actions}
          onCancel={asked ? cancel : undefined}
        />
      )}
    </>
  );

  return (
    <ListFrame
      live={live}
      places={places}
      from={from}
      dropInto={candidates.length === 1 ? candidates[0]?.id : undefined}
      onOpen={onOpen}
      head={head}
      foot={<Foot places={places} />}
    >
      {({ problems = [] }, actions) => (
        <>
          {problems.map((problem) => {
            const about = { path: problem.path, reason: explainRefusal(t, problem) };
            return (
              <Note key={problem.id} tone="error">
                {folders.some(({ id }) => id === problem.id)
                  ? t("Some documents in {path} may be missing: {reason}", about)
                  : t("The documents in {path} could not be opened: {reason}", about)}
              </Note>
            );
          })}
          {folders.length > 0 && (
            <Search onOpen={onOpen}>
              {controls}
              {folders.map((folder) => (
                <FolderSection
                  key={folder.id}
                  folder={folder}
                  arrangement={arrangement}
                  actions={actions}
                  onActivity={onActivity}
                />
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

function FolderSection({
  folder,
  arrangement,
  actions,
  onActivity,
}: {
  folder: Folder;
  arrangement: Arrangement;
  actions: ListActions;
  onActivity: ListProps["onActivity"];
}) {
  const dropping = useDropZone(folder.id, actions);
  return (
    <section className="pd-folder" aria-label={folder.path} {...dropping}>
      <div className="pd-folder-head">
        <FolderIcon aria-hidden />
        <h2>{folder.name}</h2>
        <span className="pd-row-facts" title={folder.path}>
          {folder.path}
        </span>
        <ActivityButton onClick={() => onActivity(folder.id)} />
        <UploadButton folder={folder.id} actions={actions} />
      </div>
      {folder.setAside?.map((path) => (
        <SetAside key={path} path={path} />
      ))}
      <Rows
        arrangement={arrangement}
        folder={folder.id}
        documents={folder.documents}
        skipped={folder.skipped}
        actions={actions}
      />
    </section>
  );
}
