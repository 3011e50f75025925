// What the page's list and the panel's have in common.
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import type { FolderName } from "../../api/wire";
import { TrashNotice } from "../../session/TrashNotice";
import { Note } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { GoneDocuments } from "./GoneDocuments";
import { Including } from "./Including";
import { Trash } from "./Trash";
import type { ListActions, ListProps, Report } from "./types";
import { useDropZone } from "./uploading";
import type { LiveList } from "./useLiveList";

interface ListFrameProps<Answer> extends Pick<ListProps, "from" | "onOpen"> {
  live: LiveList<Answer>;
  /** Every folder that the list is about, with or without documents. */
  places: FolderName[];
  /** The folder that takes files dropped beside any section. */
  dropInto?: string;
  head(actions: ListActions): ReactNode;
  foot?: ReactNode;
  children(list: Answer, actions: ListActions): ReactNode;
}

export function ListFrame<Answer>({
  live,
  places,
  dropInto,
  from,
  onOpen,
  head,
  foot,
  children,
}: ListFrameProps<Answer>) {
  const { t, explain } = useTexts();
  const { LoadFailed, RowsSkeleton } = usePortal().ui;
  const [reports, report] = useState<Report[]>([]);
  const open = useLatest(onOpen);
  const { reload } = live;
  const actions = useMemo(
    (): ListActions => ({ open: (opening) => open.current(opening), reload, report }),
    [open, reload],
  );
  const dropping = useDropZone(dropInto, actions);
  const root = useRef<HTMLDivElement>(null);
  const notes = useRef<HTMLDivElement>(null);
  const loaded = live.list !== undefined;

  useEffect(() => {
    if (!loaded || !from || document.activeElement !== document.body) return;
    root.current?.querySelector<HTMLElement>(`[data-document="${CSS.escape(from)}"]`)?.focus();
  }, [loaded, from]);
  useEffect(() => {
    if (reports.length > 0) notes.current?.scrollIntoView({ block: "nearest" });
  }, [reports]);

  return (
    <div ref={root} className="pd-root pd-list" tabIndex={-1} {...dropping}>
      <div className="pd-list-column">
        {head(actions)}
        <div ref={notes} className="pd-list-notes">
          <TrashNotice onRestored={reload} />
          {reports.map((one, index) => (
            <Note key={index} tone={one.tone} onDismiss={() => report(reports.filter((other) => other !== one))}>
              {one.text}
            </Note>
          ))}
        </div>
        {live.list !== undefined ? (
          <>
            {places.map((place) => (
              <Including key={place.id} place={place} actions={actions} />
            ))}
            {children(live.list, actions)}
            <GoneDocuments gone={live.gone} actions={actions} />
            <Trash folders={places.map(({ id }) => id).join(" ")} list={live.list} actions={actions} />
            {foot}
          </>
        ) : live.error ? (
          <LoadFailed error={explain(live.error)} onRetry={live.reload} />
        ) : (
          <RowsSkeleton label={t("Loading the documents…")} />
        )}
      </div>
    </div>
  );
}
