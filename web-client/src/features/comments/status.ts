// Predicates on a thread, and whether a comment mentions the agent.
import type { Thread } from "../../api/wire";

const MENTION = /(?<![A-Za-z0-9_@`/.])@agent(?![A-Za-z0-9_@-]|\.[A-Za-z0-9_])/i;

/** The server decides who is woken. The page needs to know beforehand, because only it can open a chat. */
export const mentionsAgent = (body: string) => MENTION.test(body);

export const isOpen = (thread: Thread) => thread.status === "open";

export const isUnread = (thread: Thread) => thread.answered || thread.unseen;

export const hasOpenSuggestion = (thread: Thread) => isOpen(thread) && thread.suggestion?.state === "open";

/** A thread is the person's to delete only while every word in it is theirs. */
export const isDeletable = (thread: Thread) =>
  !thread.suggestion && thread.comments.every((comment) => comment.author === "user");

/** A suggestion's first comment only restates it, for pages that cannot draw one. */
export const visibleComments = ({ comments, suggestion }: Thread) =>
  suggestion && comments[0]?.author === "agent" ? comments.slice(1) : comments;

export const hasUserComment = (thread: Thread) => thread.comments.some((comment) => comment.author === "user");

/** Whether a mention put into this comment would wake a chat. */
export const canAskAgain = (thread: Thread, comment: string) =>
  isOpen(thread) && thread.comments.at(-1)?.id === comment && !(thread.ping?.comment === comment && thread.ping.sent);
