// The layout of an open document: bar, toolbar, notes, the text, a side panel and the foot.
import { useEffect, useState, type KeyboardEvent } from "react";
import type { DocumentApi } from "../api/routes";
import { InDocument } from "../features/activity/InDocument";
import { Bar } from "../features/bar/Bar";
import { Commands } from "../features/commands/Commands";
import { Comments } from "../features/comments/Comments";
import { FindBar } from "../features/find/FindBar";
import { History } from "../features/history/History";
import { LinkField } from "../features/links/LinkField";
import { Links } from "../features/links/Links";
import { Outline } from "../features/outline/Outline";
import { WordCount } from "../features/outline/WordCount";
import { print } from "../features/print/print";
import { webPage } from "../features/print/web-page";
import { SavingNotes } from "../features/recovery/SavingNotes";
import { Review } from "../features/review/Review";
import { Toolbar } from "../features/toolbar/Toolbar";
import { Word } from "../features/word/Word";
import { EditorNotLoaded } from "../features/writing/EditorNotLoaded";
import { MarkdownBox } from "../features/writing/MarkdownBox";
import { onSheetMouseDown } from "../features/writing/pointer";
import { VisualText } from "../features/writing/VisualText";
import { stemOf } from "../lib/paths";
import { useDrawing } from "../session/useDrawing";
import { OpenDocumentContext } from "../session/open";
import { OutletsContext } from "../session/outlets";
import type { Saver } from "../session/saving/Saver";
import type { useEditorModule } from "../session/useEditorModule";
import { downloadBlob } from "../ui/download";
import { letterOf } from "../ui/keys";
import { ListingCommands } from "../ui/Menu";
import { Note } from "../ui/Note";
import { usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";
import type { DocumentViewProps } from "./props";
import { OutsideAgents } from "./OutsideAgents";
import { useInitialFocus } from "./useInitialFocus";
import { useLastPlace } from "./useLastPlace";
import { useLeaveGuard } from "./useLeaveGuard";
import { useSession } from "./useSession";

interface WorkspaceProps extends DocumentViewProps {
  saver: Saver;
  api: DocumentApi;
  editing: ReturnType<typeof useEditorModule>;
}

export function Workspace({
  saver,
  api,
  editing,
  range,
  fresh,
  threads,
  review,
  onBack,
  onOpen,
  onActivity,
  onFullPage,
  guardClose,
  children,
  ...where
}: WorkspaceProps) {
  const { t, explain } = useTexts();
  const { Markdown } = usePortal().ui;
  const { open, snapshot, refs, outlets, toasts, updated, setBox, setEditor, onTooComplex } = useSession(
    saver,
    api,
    where,
  );
  const { doc, mode, editor, view, covered, tooComplex, root, notify } = open;
  const drawing = useDrawing(where.folder, where.id);
  const [linking, setLinking] = useState(false);
  const [finding, setFinding] = useState(0);
  const [commanding, setCommanding] = useState(false);
  const visual = mode === "visual";

  // Both take the focus when they mount, so they must not reappear with the editor.
  useEffect(() => {
    setFinding(0);
    setLinking(false);
  }, [visual, covered]);

  const { mayLeave, abandon } = useLeaveGuard(saver, open, { guardClose, onOpen, onBack });
  useLastPlace(open, !range && !fresh && !threads && !review);
  useInitialFocus(open, view, { range, fresh });

  const besideChat = where.chat !== undefined;
  useEffect(() => {
    if (besideChat) return;
    const before = document.title;
    document.title = doc.label;
    return () => void (document.title === doc.label && (document.title = before));
  }, [besideChat, doc.label]);

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = letterOf(event);
    const inField = (event.target as Element).closest("input, textarea, [contenteditable]");
    if ((key === "z" || key === "y") && view && !covered && !inField) undo(key === "y" || event.shiftKey);
    else if (event.shiftKey && key === "p") setCommanding(true);
    else if (event.shiftKey) return;
    else if (key === "s") void saver.flush();
    else if (key === "f" && view && !covered) setFinding(finding + 1);
    else if (key === "p" && editing.module) printText();
    else return;
    event.preventDefault();
  }

  /** Undo also works from a button, as after Revert. The focus stays, or the review's next key would be typed. */
  function undo(redo: boolean) {
    const focused = document.activeElement as HTMLElement;
    view?.run(redo ? "redo" : "undo");
    focused.focus({ preventScroll: true });
  }

  function printText() {
    print(root!, doc.label, saver.text(), drawing).catch((error) =>
      notify(t("Could not print: {reason}", { reason: explain(error) }), { tone: "error" }),
    );
  }

  function downloadWebPage() {
    webPage(doc.label, saver.text(), drawing).then(
      (file) => downloadBlob(file, `${stemOf(doc.name)}.html`),
      (error) => notify(t("Could not download: {reason}", { reason: explain(error) }), { tone: "error" }),
    );
  }

  return (
    <OpenDocumentContext.Provider value={open}>
      <OutletsContext.Provider value={outlets}>
        <div ref={refs.root} className="pd-root pd-document" tabIndex={-1} onKeyDown={onKeyDown}>
          <ListingCommands.Provider value={commanding}>
            <Bar
              saver={saver}
              status={snapshot.status}
              refs={refs}
              onBack={async () => (await mayLeave()) && onBack()}
              onDeleted={() => abandon()}
              onFullPage={onFullPage && (() => void saver.flush().then(onFullPage))}
              onPrint={printText}
              onWebPage={downloadWebPage}
              onCommands={() => setCommanding(true)}
            />
            {editing.module && (
              <Toolbar
                markButtons={editing.module.markButtons}
                refs={refs}
                linkField={linking && editor && <LinkField editor={editor} onClose={() => setLinking(false)} />}
                onLink={() => setLinking(true)}
                onFind={() => setFinding(finding + 1)}
              />
            )}
          </ListingCommands.Provider>
          <div className="pd-notes">
            <SavingNotes saver={saver} snapshot={snapshot} onAbandon={abandon} />
            {tooComplex && (
              <Note>
                {t("This text is too long or too deeply nested for the Visual editor, so it is shown as Markdown.")}
              </Note>
            )}
            {visual && !editing.module && <EditorNotLoaded error={editing.error} />}
            <div ref={refs.notes} className="pd-outlet" />
          </div>
          <div className="pd-body">
            <div className="pd-main">
              {finding > 0 && view && !covered && (
                <FindBar editor={view} asked={finding} onClose={() => setFinding(0)} />
              )}
              <div
                ref={refs.scroller}
                className="pd-scroller"
                tabIndex={covered || !view || doc.readOnly ? 0 : undefined}
              >
                <div
                  ref={refs.sheet}
                  className="pd-sheet"
                  onMouseDown={(event) => covered || onSheetMouseDown(event, editor, view)}
                >
                  <div className="pd-column">
                    <div className="pd-text" hidden={covered}>
                      {!visual && (
                        <MarkdownBox
                          saver={saver}
                          summarise={editing.module?.summarise}
                          onBox={setBox}
                          onSelection={updated.emit}
                        />
                      )}
                      {editing.module && !tooComplex && (
                        <VisualText
                          hidden={!visual}
                          module={editing.module}
                          saver={saver}
                          drawing={drawing}
                          onEditor={setEditor}
                          onTooComplex={onTooComplex}
                          onSelection={updated.emit}
                          onLinkRequest={() => setLinking(true)}
                        />
                      )}
                      {visual && !editing.module && <Markdown>{saver.text()}</Markdown>}
                    </div>
                    <div ref={refs.instead} />
                  </div>
                  <div ref={refs.over} className="pd-over" hidden={covered} />
                </div>
              </div>
            </div>
            <div ref={refs.side} className="pd-outlet" />
            {toasts}
          </div>
          <div className="pd-foot">
            <span className="pd-foot-path">{doc.path}</span>
            <div ref={refs.foot} className="pd-outlet" />
            {!covered && <WordCount />}
          </div>
          <Outline />
          <Review review={review} onOpen={onOpen} onBack={onBack} mayLeave={mayLeave} />
          <Comments wanted={threads} />
          <OutsideAgents />
          <History />
          <InDocument onOpen={onActivity} mayLeave={mayLeave} />
          <Word />
          {commanding && <Commands onClose={() => setCommanding(false)} />}
          <Links onOpen={onOpen} mayLeave={mayLeave} />
          {children}
        </div>
      </OutletsContext.Provider>
    </OpenDocumentContext.Provider>
  );
}
