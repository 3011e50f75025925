// What a finished call says became of its document. The `details` may be years old, so every field is checked.
import type { ToolCall } from "../../api/portal";
import type { Texts } from "../../ui/texts";

export const ACTIONS = [
  "create",
  "read",
  "edit",
  "comment",
  "reply",
  "edit_comment",
  "delete_comment",
  "resolve",
] as const;

export type Action = (typeof ACTIONS)[number];

export type Details = Record<string, unknown> & { action: Action; folder: string; id: string };

export function detailsOf(call: ToolCall | undefined): Details | null {
  if (call?.status !== "done") return null;
  const details = (call.details ?? {}) as Partial<Details>;
  const known = ACTIONS.some((action) => action === details.action);
  return known && typeof details.id === "string" && typeof details.folder === "string" ? (details as Details) : null;
}

const count = (value: unknown) => (typeof value === "number" && Number.isInteger(value) && value > 0 ? value : 0);

type Words = Pick<Texts, "t" | "tp">;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The ids of the documents of a call that was about several. */
export const documentIds = ({ documents }: Details) =>
  listOf(documents).map((it) => (it as { id?: unknown } | null)?.id);

const documentCount = (details: Details) => documentIds(details).length + count(details.more);

/** What the call's edits were, by kind. Calls of earlier versions only count them. */
function editLines({ edits, kinds, replaced, repairedLinks, brokenLinks }: Details, { tp }: Words) {
  const [inserts, moves] = ["insert", "move"].map((kind) => listOf(kinds).filter((it) => it === kind).length);
  const others = count(edits) - inserts! - moves!;
  return [
    others > 0 && tp(others, "{n} edit", "{n} edits"),
    inserts! > 0 && tp(inserts!, "{n} insertion", "{n} insertions"),
    moves! > 0 && tp(moves!, "{n} section moved", "{n} sections moved"),
    count(replaced) > 0 && tp(count(replaced), "{n} place replaced", "{n} places replaced"),
    count(repairedLinks) > 0 && tp(count(repairedLinks), "{n} link repaired", "{n} links repaired"),
    count(brokenLinks) > 0 && tp(count(brokenLinks), "{n} link broken", "{n} links broken"),
  ];
}

export function headingOf(details: Details, { t, tp }: Words): string {
  if (details.action === "edit" && count(details.suggested)) return t("Suggested changes");
  const documents = documentCount(details);
  if (documents > 1) return tp(documents, "Edited {n} document", "Edited {n} documents");
  const headings: Record<Action, string> = {
    create: t("Created a document"),
    read: t("Read a document"),
    edit: t("Edited a document"),
    comment: t("Commented on a document"),
    reply: t("Replied to a comment"),
    edit_comment: t("Changed a comment"),
    delete_comment: t("Deleted a comment"),
    resolve: t("Resolved a comment"),
  };
  return headings[details.action];
}

export function detailLines(details: Details, { t, tp }: Words): string[] {
  const [revision, from, current] = [count(details.revision), count(details.from), count(details.current)];
  const suggested = count(details.suggested);
  const at = revision > 0 && t("Revision {revision}", { revision });
  const answers = typeof details.thread === "string" && t("Answers a comment");
  let facts: (string | false)[] = [at];
  if (details.action === "read" && current > 0 && current !== revision) {
    facts.push(t("An earlier one, the latest was {revision}", { revision: current }));
  } else if (details.action === "edit" && suggested > 0) {
    facts.push(tp(suggested, "{n} suggestion", "{n} suggestions"), answers);
  } else if (details.action === "edit") {
    const step = from > 0 && revision > 0 ? t("Revision {from} → {to}", { from, to: revision }) : at;
    facts = [
      documentCount(details) <= 1 && (details.changed === false ? t("No change") : step),
      ...editLines(details, { t, tp }),
      answers,
    ];
  }
  return facts.filter((fact) => fact !== false);
}

/** The threads that the call made, or else the one it wrote in, unless it deleted that. */
export function threadsOf({ threads, thread, removed }: Details): unknown[] {
  if (Array.isArray(threads) && threads.length > 0) return threads;
  return thread && removed !== "thread" ? [thread] : [];
}

/** Whether the call's own revision left something to review. */
export const leftChanges = (details: Details) =>
  details.action === "edit" && details.changed !== false && count(details.unreviewed) > 0;

/** A refusal's first line, without the code that is meant for the agent. */
export const reasonOf = (call: ToolCall | undefined) =>
  (call?.output ?? "")
    .trim()
    .split("\n", 1)
    .join()
    .replace(/^[a-z_]+: /, "");
