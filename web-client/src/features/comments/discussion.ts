// The comments of the open document: their threads, what is being typed, and the requests that change them.
import { createContext, useContext, useEffect, useMemo, useSyncExternalStore } from "react";
import { refusalOf } from "../../api/errors";
import { unsentKey } from "../../api/Unsent";
import type { Thread } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { useOpenDocument } from "../../session/open";
import { useApi, usePortal, useUnsent } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { chooseChat } from "./chat-choice";
import { ASK_ALL, Drafts, NEW, type Draft } from "./drafts";
import type { CommentLayers } from "./layers";
import { passageAt } from "./passage";
import { canAskAgain, mentionsAgent } from "./status";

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

    // One after the other, so that two quick asks open one chat.
    let choosing: Promise<string | undefined> = Promise.resolve(undefined);
    const chatToAsk = () =>
      (choosing = choosing.then(() =>
        chooseChat({
          folder,
          beside,
          session,
          fetchAskable: () => feed.load().then(() => feed.snapshot().answer?.ask),
          open: async (workspace) => {
            const { t, open } = latest.current;
            return (await openChat(t("Comments on {title}", { title: open.doc.title }), workspace)).id;
          },
        }),
      ));
    const chatFor = async (body: string) => (mentionsAgent(body) ? chatToAsk() : undefined);

    /** Threads are fetched after a failure too: it mostly means that someone else changed the thread. */
    const act = (key: string, request: () => Promise<unknown>) => drafts.run(key, () => request().finally(feed.load));
    /** The box is emptied once its words are in the thread on the page. */
    const send = (key: string, request: (body: string) => Promise<unknown>) =>
      drafts.run(key, async () => {
        await request(drafts.words(key)).finally(feed.load);
        drafts.drop(key);
      });

    async function postReply(thread: Thread, body: string) {
      await api.thread(thread.id).reply(body, await chatFor(body));
    }

    async function startThread(body: string, { editor, draft }: CommentLayers): Promise<Thread> {
      const { t } = latest.current;
      const stored = await latest.current.open.flush();
      if (!stored) throw new Error(t("The comment can be sent once the text is saved."));
      const range = draft.range(NEW);
      if (!range) throw new Error(t("The words of this comment are no longer in the text."));
      const passage = passageAt(editor.markdown(), range);
      return api.startThread({ ...passage, base: stored.revision, body, chat: await chatFor(body) });
    }

    async function accept(thread: Thread) {
      const { t } = latest.current;
      try {
        if (await latest.current.open.change(api.thread(thread.id).accept)) return;
      } catch (error) {
        if (refusalOf(error).reason !== "overlap") throw error;
        throw new Error(t("These words have changed since the suggestion was made."), { cause: error });
      }
      throw new Error(t("The suggestion can be accepted once the text is saved."));
    }

    return {
      feed,
      drafts,
      beside,
      async start(layers: CommentLayers): Promise<Thread | null> {
        let started: Thread | null = null;
        await send(NEW, async (body) => (started = await startThread(body, layers)));
        return started;
      },
      reply: (thread: Thread) => send(thread.id, (body) => postReply(thread, body)),
      resolve: (thread: Thread) => send(thread.id, (body) => api.thread(thread.id).resolve(body || undefined)),
      /** What is typed goes first, as it does when resolving. */
      decide: (thread: Thread, verdict: "accept" | "reject") =>
        act(thread.id, async () => {
          const body = drafts.words(thread.id);
          if (body) await postReply(thread, body);
          drafts.set(thread.id, { text: "" });
          await (verdict === "accept" ? accept(thread) : api.thread(thread.id).reject());
        }),
      reopen: (thread: Thread) => act(thread.id, api.thread(thread.id).reopen),
      acknowledge: (thread: Thread) => act(thread.id, api.thread(thread.id).seen),
      remove: (thread: Thread) =>
        act(thread.id, async () => {
          await api.thread(thread.id).remove();
          for (const { id } of [thread, ...thread.comments]) drafts.drop(id);
        }),
      editComment: (thread: Thread, comment: string) =>
        send(comment, async (body) => {
          const chat = canAskAgain(thread, comment) ? await chatFor(body) : undefined;
          await api.thread(thread.id).editComment(comment, body, chat);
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

  useEffect(() => api.events.listen({ open: feed.load, threads: feed.load }), [api, feed]);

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
