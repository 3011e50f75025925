// The comments of the open document: their threads, what is being typed, and the requests that change them.
import { createContext, useContext, useEffect, useMemo, useSyncExternalStore } from "react";
import { refusalOf } from "../../api/errors";
import type { NewComment } from "../../api/routes";
import { unsentKey } from "../../api/Unsent";
import type { Thread } from "../../api/wire";
import type { TextView, SourceRange } from "../../editor/api";
import { Fetcher } from "../../lib/Fetcher";
import { useOpenDocument } from "../../session/open";
import { useApi, usePortal, useUnsent } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { chooseChat } from "./chat-choice";
import { ASK_ALL, Drafts, NEW, type Draft } from "./drafts";
import type { CommentLayers } from "./layers";
import { passageAt } from "./passage";
import { mentionsAgent, repliesToAgent, wakesWhenEdited } from "./status";

export type Verdict = "accept" | "reject";

/** The Accepts and Rejects made in this view: the threads as they were, and the document's text before and after. */
interface Verdicts extends Record<Verdict, { threads: Thread[]; at: number; before?: string; after?: string }[]> {
  /** The threads whose Accept was taken back. */
  undone: Set<string>;
}

export type Discussion = ReturnType<typeof useNewDiscussion>;

export const DiscussionContext = createContext<Discussion | null>(null);

export function useDiscussion(): Discussion {
  const discussion = useContext(DiscussionContext);
  if (!discussion) throw new Error("A comment was drawn outside Comments");
  return discussion;
}

export function useDraft(drafts: Drafts, key: string): Draft {
  return useSyncExternalStore(drafts.changed.on, () => drafts.get(key));
}

/** One object for as long as the document is open, so that a save redraws no thread. Each request says if it went through. */
export function useNewDiscussion() {
  const portal = usePortal();
  const { openChat } = useApi();
  const unsent = useUnsent();
  const open = useOpenDocument();
  const { t } = useTexts();
  const { api, folder, id, chat: beside } = open;
  const latest = useLatest({ open, t });

  return useMemo(() => {
    const { session } = portal.ui.storage;
    const feed = new Fetcher(api.threads);
    const drafts = new Drafts(unsent, unsentKey("comment-drafts", { folder, id }));

    const verdicts: Verdicts = { accept: [], reject: [], undone: new Set() };
    /** Makes a request that Ctrl+Z can take back. */
    async function undoably(verdict: Verdict, threads: Thread[], request: () => Promise<unknown>) {
      const text = () => latest.current.open.view?.markdown();
      const [at, before] = [performance.now(), text()];
      await request();
      if (verdict === "accept") {
        // As in the text's history, what was undone cannot be redone any more.
        for (const step of verdicts.accept) step.threads = step.threads.filter(({ id }) => !verdicts.undone.has(id));
        verdicts.undone.clear();
      }
      verdicts[verdict].push({ threads, at, before, after: text() });
    }

    const threads = () => feed.snapshot().answer?.threads ?? [];

    // One after the other, so that two quick asks open one chat.
    let choosing: Promise<string | undefined> = Promise.resolve(undefined);
    const chatToAsk = (thread?: Thread) =>
      (choosing = choosing.then(() =>
        chooseChat({
          folder,
          beside,
          suggester: thread?.suggestion?.chat,
          earlier: (thread?.ping?.sent && thread.ping.chat) || undefined,
          earlierAgent: thread?.ping?.sent ? thread.ping.name : undefined,
          session,
          fetchAskable: () => feed.load().then(() => feed.snapshot().answer?.ask),
          open: async (workspace) => {
            const { t, open } = latest.current;
            return (await openChat(t("Comments on {title}", { title: open.doc.label }), workspace)).id;
          },
        }),
      ));
    const chatFor = async (body: string, thread?: Thread) => (mentionsAgent(body) ? chatToAsk(thread) : undefined);

    /** Threads are fetched after a failure too: it mostly means that someone else changed the thread. */
    const act = (key: string, request: () => Promise<unknown>) => drafts.run(key, () => request().finally(feed.load));

    /** Sends a box's words as a comment, and empties the box once they are in the thread on the page. */
    async function post(box: string, request: (comment: NewComment) => Promise<Thread>): Promise<Thread> {
      const comment = { body: drafts.words(box), key: drafts.tryToSend(box, threads()) };
      const thread = await request(comment)
        .finally(feed.load)
        .catch((error) => drafts.arrivedIn(box, threads()) ?? Promise.reject(error));
      drafts.set(box, { text: undefined, passage: undefined, asks: undefined, tried: undefined });
      return thread;
    }

    const postReply = (thread: Thread, ask = false) =>
      post(thread.id, async (comment) => {
        const chat = await (ask ? chatToAsk(thread) : chatFor(comment.body, thread));
        return api.thread(thread.id).reply({ ...comment, chat, ask: ask || undefined });
      });

    /** The passage at `rangeNow()`, once the text is saved. */
    async function savedPassage(editor: TextView, rangeNow: () => SourceRange | null) {
      const { t } = latest.current;
      const stored = await latest.current.open.flush();
      if (!stored) throw new Error(t("The comment can be sent once the text is saved."));
      const range = rangeNow();
      if (!range) throw new Error(t("The words of this comment are no longer in the text."));
      return { ...passageAt(editor.markdown(), range), base: stored.revision };
    }

    const moveTo = (quote: string, { id, prefix, suffix, start }: Thread, base: number) =>
      api.thread(id).move({ quote, prefix, suffix, start: start ?? 0, base });

    async function accept({ id, suggestion }: Thread) {
      const { t } = latest.current;
      try {
        if (await latest.current.open.change(() => api.thread(id).accept(suggestion?.replacement))) return;
      } catch (cause) {
        const { reason } = refusalOf(cause);
        if (reason === "conflict") throw new Error(t("The agent has just changed this suggestion."), { cause });
        if (reason === "overlap")
          throw new Error(t("These words have changed since the suggestion was made."), { cause });
        throw cause;
      }
      throw new Error(t("The suggestion can be accepted once the text is saved."));
    }

    return {
      feed,
      drafts,
      verdicts,
      undoably,
      beside,
      async start({ editor, draft }: CommentLayers): Promise<Thread | null> {
        let started: Thread | null = null;
        await drafts.run(NEW, async () => {
          started = await post(NEW, async (comment) => {
            const passage = await savedPassage(editor, () => draft.range(NEW));
            return api.startThread({ ...passage, ...comment, chat: await chatFor(comment.body) });
          });
        });
        return started;
      },
      reply: (thread: Thread) =>
        drafts.run(thread.id, () => postReply(thread, repliesToAgent(thread, drafts.get(thread.id).asks))),
      resolve: (thread: Thread) =>
        drafts.run(thread.id, () => post(thread.id, ({ body }) => api.thread(thread.id).resolve(body || undefined))),
      /** What is typed goes first, as it does when resolving. */
      decide: (thread: Thread, verdict: Verdict) =>
        act(thread.id, async () => {
          if (drafts.words(thread.id)) await postReply(thread);
          await undoably(verdict, [thread], verdict === "accept" ? () => accept(thread) : api.thread(thread.id).reject);
        }),
      reopen: (thread: Thread) => act(thread.id, api.thread(thread.id).reopen),
      /** After an undo, a thread is open on the words that it had then. */
      putBack: (then: Thread, base: number) =>
        act(then.id, () => moveTo(then.quote, then, base).then(api.thread(then.id).reopen)),
      /** After a redo, it is accepted and on its new words. */
      markAccepted: (then: Thread, base: number) =>
        act(then.id, async () => {
          const { replacement } = then.suggestion!;
          if (replacement.trim()) await moveTo(replacement.trim(), then, base);
          await api.thread(then.id).accept(replacement, true);
        }),
      acknowledge: (thread: Thread) => act(thread.id, api.thread(thread.id).seen),
      askAgain: (thread: Thread) => act(thread.id, async () => api.thread(thread.id).ask(await chatToAsk(thread))),
      /** Puts a thread on the selected words. Unlike the other requests, it rejects when it fails. */
      async move(thread: Thread, editor: TextView) {
        const passage = await savedPassage(editor, () => editor.selection());
        await api.thread(thread.id).move(passage).finally(feed.load);
      },
      remove: (thread: Thread) =>
        act(thread.id, async () => {
          await api.thread(thread.id).remove();
          for (const { id } of [thread, ...thread.comments]) drafts.drop(id);
        }),
      editComment: (thread: Thread, comment: string) =>
        drafts.run(comment, async () => {
          const body = drafts.words(comment);
          const chat = wakesWhenEdited(thread, comment) ? await chatFor(body, thread) : undefined;
          await api.thread(thread.id).editComment(comment, body, chat).finally(feed.load);
          drafts.drop(comment);
        }),
      removeComment: (thread: Thread, comment: string) =>
        act(comment, () => api.thread(thread.id).removeComment(comment)),
      askAll: () => act(ASK_ALL, async () => api.ask(await chatToAsk())),
    };
  }, [api, beside, folder, id, latest, openChat, portal, unsent]);
}

/** Keeps the threads up to date with the server. */
export function useThreads({ feed }: Discussion) {
  const { api, saved, refresh } = useOpenDocument();
  const fetched = useSyncExternalStore(feed.changed.on, feed.snapshot);

  useEffect(() => api.events.listen({ open: feed.load, threads: feed.load, settings: feed.load }), [api, feed]);

  // A save moves passages. With no threads there is nothing to move.
  const placedIn = fetched.answer ? fetched.answer.threads[0] && fetched.answer.revision : 0;
  useEffect(() => {
    if (placedIn !== undefined && placedIn < saved.revision) void feed.load();
  }, [feed, placedIn, saved.revision]);

  useEffect(() => {
    if (refusalOf(fetched.failure).reason === "deleted") void refresh();
  }, [fetched, refresh]);

  return fetched;
}
