// The layout of an open document: bar, toolbar, notes, the text, a side panel and the foot.
import { useEffect, useState, type KeyboardEvent } from "react";
import type { DocumentApi } from "../api";
import { Comments } from "../comments/Comments";
import { usePortal } from "../context";
import { History } from "../history/History";
import { Review } from "../review/Review";
import type { Saver } from "../saving/Saver";
import { useTexts } from "../texts";
import { Button } from "../ui/buttons";
import { letterOf } from "../ui/keys";
import { Note } from "../ui/Note";
import { Bar } from "./Bar";
import type { DocumentViewProps } from "./DocumentView";
import { useDrawing } from "./drawing";
import { FindBar } from "./FindBar";
import type { useEditorModule } from "./loadEditor";
import { MarkdownBox } from "./MarkdownBox";
import { OpenDocumentContext } from "./open";
import { Outline } from "./Outline";
import { PlacesContext } from "./places";
import { pressSheet } from "./pressing";
import { print } from "./print";
import { SavingNotes } from "./SavingNotes";
import { Toolbar } from "./Toolbar";
import { useArriving } from "./useArriving";
import { useLeaving } from "./useLeaving";
import { useOpen } from "./useOpen";
import { VisualText } from "./VisualText";
import { WordCount } from "./WordCount";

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
  onBack,
  onOpen,
  onFullPage,
  guardClose,
  children,
  ...where
}: WorkspaceProps) {
  const { t, explain } = useTexts();
  const { Markdown } = usePortal().ui;
  const { open, snapshot, refs, places, toasts, signals, box, setBox, setEditor, onTooComplex } = useOpen(
    saver,
    api,
    where,
  );
  const { doc, mode, editor, covered, tooComplex, root, notify } = open;
  const { drawing, diagrams } = useDrawing(where.folder);
  const [linking, setLinking] = useState(false);
  const [finding, setFinding] = useState(0);
  const visual = mode === "visual";

  // These two take the focus when they are drawn, so they must not come back unasked with the editor.
  useEffect(() => {
    setFinding(0);
    setLinking(false);
  }, [visual, covered]);

  const { mayLeave, abandon } = useLeaving(saver, open, { guardClose, onOpen, onBack });
  const surface = editor ?? box;
  useArriving(open, surface, { range, fresh });

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const key = letterOf(event);
    if (key === "s") void saver.flush();
    else if (key === "f" && editor && !covered) setFinding(finding + 1);
    else if (key === "p" && editing.module) printText();
    else return;
    event.preventDefault();
  }

  function printText() {
    print(root!, doc.title, saver.text(), drawing).catch((error) =>
      notify(t("Could not print: {reason}", { reason: explain(error) }), { tone: "error" }),
    );
  }

  return (
    <OpenDocumentContext.Provider value={open}>
      <PlacesContext.Provider value={places}>
        <div ref={refs.root} className="pd-root pd-document" tabIndex={-1} onKeyDown={onKeyDown}>
          <Bar
            saver={saver}
            state={snapshot.state}
            refs={refs}
            onBack={async () => (await mayLeave()) && onBack()}
            onDeleted={() => abandon()}
            onFullPage={onFullPage && (() => void saver.flush().then(onFullPage))}
            onPrint={printText}
          />
          {visual && editing.module && (
            <Toolbar refs={refs} linking={linking} setLinking={setLinking} onFind={() => setFinding(finding + 1)} />
          )}
          <div className="pd-notes">
            <SavingNotes saver={saver} snapshot={snapshot} onAbandon={abandon} />
            {tooComplex && (
              <Note>
                {t("This text is too long or too deeply nested for the Visual editor, so it is shown as Markdown.")}
              </Note>
            )}
            {visual && !editing.module && (
              <Note tone="error" actions={<Button onClick={() => location.reload()}>{t("Reload the page")}</Button>}>
                {t("The editor could not be loaded, so the document is read-only here: {reason}", {
                  reason: explain(editing.error),
                })}
              </Note>
            )}
            <div ref={refs.notes} className="pd-place" />
          </div>
          <div className="pd-body">
            <div className="pd-main">
              {finding > 0 && editor && !covered && (
                <FindBar editor={editor} asked={finding} onClose={() => setFinding(0)} />
              )}
              <div
                ref={refs.scroller}
                className="pd-scroller"
                tabIndex={covered || !surface || doc.readOnly ? 0 : undefined}
              >
                <div
                  ref={refs.sheet}
                  className="pd-sheet"
                  onMouseDown={(event) => covered || pressSheet(event, editor, box)}
                >
                  <div className="pd-column">
                    <div className="pd-text" hidden={covered}>
                      {!visual && <MarkdownBox ref={setBox} saver={saver} readOnly={doc.readOnly} />}
                      {visual && editing.module && (
                        <VisualText
                          module={editing.module}
                          saver={saver}
                          drawing={drawing}
                          onEditor={setEditor}
                          onTooComplex={onTooComplex}
                          onSelection={signals.update.emit}
                          onMarkClick={signals.markClick.emit}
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
              {toasts}
            </div>
            <div ref={refs.side} className="pd-place" />
          </div>
          <div className="pd-foot">
            <span className="pd-foot-path">{`documents/${doc.name}`}</span>
            <div ref={refs.foot} className="pd-place" />
            {!covered && <WordCount />}
          </div>
          <Outline />
          <Review />
          <Comments />
          <History />
          {children}
          {diagrams}
        </div>
      </PlacesContext.Provider>
    </OpenDocumentContext.Provider>
  );
}
