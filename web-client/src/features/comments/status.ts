// Predicates on a thread, and whether a comment mentions the agent.
import type { Thread } from "../../api/wire";

const MENTION = /(?<![A-Za-z0-9_@`/.])@agent(?![A-Za-z0-9_@-]|\.[A-Za-z0-9_])/i;

/** The server decides who is woken. The page needs to know beforehand, because only it can open a chat. */
export const mentionsAgent = (body: string) => MENTION.test(body);

export const isOpen = (thread: Thread) => thread.status === "open";

/** The agent was asked, and its answer is still to come. */
export const awaitsAgent = ({ status, toAgent, ping, unsent }: Thread) =>
  status === "open" && toAgent && (ping?.state === "pending" || !(ping?.state === "failed" || ping?.outcome || unsent));

export const isUnread = (thread: Thread) => thread.answered || thread.unseen;

export const hasOpenSuggestion = (thread: Thread) => isOpen(thread) && thread.suggestion?.state === "open";

/** Its words are gone, and it can be put on others. A suggestion is made for its words, so it cannot. */
export const isLost = (thread: Thread) => isOpen(thread) && thread.orphaned && !hasOpenSuggestion(thread);

/** Accept would be taken. */
export const isAcceptable = (thread: Thread) => hasOpenSuggestion(thread) && !thread.suggestion?.outdated;

/** The agent has put another suggestion in the place of its first, and nobody has decided on it. */
export const isReplaced = (thread: Thread) => hasOpenSuggestion(thread) && thread.comments[0]?.edited !== undefined;

/** A thread is the person's to delete only while every word in it is theirs. */
export const isDeletable = (thread: Thread) =>
  !thread.suggestion && thread.comments.every((comment) => comment.author === "user");

/** A suggestion's first comment only restates it, for pages that cannot draw one. */
export const visibleComments = ({ comments, suggestion }: Thread) =>
  suggestion && comments[0]?.author === "agent" ? comments.slice(1) : comments;

export const endsWithAgent = (thread: Thread) => isOpen(thread) && thread.comments.at(-1)?.author === "agent";

/** Whether a sentence of it ends in a question mark, code and quoted lines aside. */
export const isQuestion = (body: string) =>
  /[?\u037E؟]["'”’“»«)*_!]*(\s|$)|？/.test(body.replace(/(`+)[^]*?\1|^ *>.*/gm, "x"));

/** Whether a reply asks the agent without `@agent`: as the person chose, or else when it answers a question. */
export const repliesToAgent = (thread: Thread, chosen: boolean | undefined) =>
  endsWithAgent(thread) && (chosen ?? isQuestion(visibleComments(thread).at(-1)?.body ?? ""));

export const hasUserComment = (thread: Thread) => thread.comments.some((comment) => comment.author === "user");

/** Whether a mention put into this comment would wake a chat. */
export const wakesWhenEdited = (thread: Thread, comment: string) =>
  isOpen(thread) && thread.comments.at(-1)?.id === comment && !(thread.ping?.comment === comment && thread.ping.sent);
