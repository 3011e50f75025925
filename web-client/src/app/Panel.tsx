// Documents beside a chat: the folder's list or Activity, one document, or the document that the agent is writing.
import { useCallback, useEffect, useRef, useState, type MutableRefObject } from "react";
import { pathTo, type Opening } from "../api/address";
import type { PanelProps } from "../api/portal";
import { Activity } from "../features/activity/Activity";
import { panelParams } from "../features/chat/calls";
import { ChatNote, useChatNote } from "../features/chat/ChatNote";
import { EditDraft } from "../features/chat/EditDraft";
import { ReportFocus } from "../features/chat/Focus";
import { NewDraft } from "../features/chat/NewDraft";
import { isTypingIn } from "../features/chat/typing";
import { ReportReview } from "../features/chat/unreviewed";
import { ChatList } from "../features/list/ChatList";
import { QuickOpen } from "../features/quick-open/QuickOpen";
import { Search } from "../features/search/Search";
import { useOpenDocument } from "../session/open";
import { useApi, usePortal } from "../ui/services";
import { preload } from "./load";
import { Project } from "./Project";

type Shown =
  | { kind: "list"; from?: string }
  | { kind: "activity"; folder: string }
  | { kind: "new"; writing: string }
  | ({ kind: "document"; writing?: string } & Opening);

const LIST: Shown = { kind: "list" };

/** What the panel's parameters show without asking the server. */
function shownAtOnce(params: unknown): Shown | null {
  const { folder, doc, writing, threads, run } = panelParams(params);
  if (folder && doc) return { kind: "document", folder, id: doc, threads, review: run ? { run } : undefined };
  return writing && !doc ? { kind: "new", writing } : null;
}

type Working = MutableRefObject<(() => boolean) | null>;

/** Lets the panel ask the open document whether the person is working in it. */
function ReportWorking({ to }: { to: Working }) {
  const { isWorking } = useOpenDocument();
  useEffect(() => {
    to.current = isWorking;
    return () => void (to.current = null);
  }, [isWorking, to]);
  return null;
}

export function Panel({ chat, panel }: PanelProps) {
  const { navigate } = usePortal();
  const api = useApi();
  const { params } = panel;
  const [shown, setShown] = useState(() => shownAtOnce(params) ?? LIST);
  const root = useRef<HTMLDivElement>(null);
  const working: Working = useRef(null);
  useEffect(preload, []);

  useEffect(() => {
    const { doc, writing } = panelParams(params);
    // The agent never takes the panel from someone who is writing in it.
    const mayShow = () => !writing || !(working.current?.() || isTypingIn(root.current));
    const atOnce = shownAtOnce(params);
    if (atOnce && mayShow()) setShown(atOnce);
    if (atOnce || !doc) return;
    let wanted = true;
    api.chatDocuments(chat.id).then(
      ({ folder, documents }) => {
        // As for the tools, a bare name means `documents` first.
        const [found] = [`documents/${doc}`, doc].flatMap((wanted) =>
          documents.filter(({ id, path, otherChat }) => !otherChat && (id === doc || path === wanted)),
        );
        if (wanted && found && mayShow()) setShown({ kind: "document", folder: folder.id, id: found.id, writing });
      },
      () => {}, // The list says why, and the call's card opens the document later.
    );
    return () => void (wanted = false);
  }, [api, chat.id, params]);

  const open = useCallback((opening: Opening) => setShown({ kind: "document", ...opening }), []);
  const showActivity = useCallback((folder: string) => setShown({ kind: "activity", folder }), []);
  const note = useChatNote(chat.id);
  const back = useCallback(
    () => setShown((last) => (last.kind === "document" ? { kind: "list", from: last.id } : LIST)),
    [],
  );
  const { writing } = "writing" in shown ? shown : { writing: undefined };
  const endDraft = useCallback(
    () =>
      setShown((last) =>
        last.kind === "document" && last.writing === writing ? { ...last, writing: undefined } : last,
      ),
    [writing],
  );

  return (
    <div ref={root} className="pd-panel">
      {shown.kind === "list" && (
        <ChatList search={Search} chat={chat.id} from={shown.from} onOpen={open} onActivity={showActivity} />
      )}
      {shown.kind === "activity" && <Activity folder={shown.folder} onOpen={open} onBack={back} />}
      {shown.kind === "new" && (
        <NewDraft key={shown.writing} chat={chat.id} callId={shown.writing} onMade={open} onBack={back} />
      )}
      {shown.kind === "document" && (
        <Project
          folder={shown.folder}
          id={shown.id}
          chat={chat.id}
          range={shown.range}
          fresh={shown.fresh}
          threads={shown.threads}
          review={shown.review}
          onActivity={showActivity}
          onBack={back}
          onOpen={open}
          onFullPage={() => navigate(pathTo(shown))}
          guardClose={panel.guardClose}
        >
          <ReportWorking to={working} />
          <ReportReview />
          <ReportFocus chat={chat.id} onReported={note.load} />
          {writing && <EditDraft key={writing} chat={chat.id} callId={writing} onEnd={endDraft} />}
        </Project>
      )}
      <ChatNote chat={chat.id} fetcher={note} />
      <QuickOpen chat={chat.id} current={shown.kind === "document" ? shown : null} within={root} onOpen={open} />
    </div>
  );
}
