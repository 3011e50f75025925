// Saving as a pure function: an event gives the next state and the effects for `Saver` to run.
import { refusalOf } from "../../api/errors";
import { backoffMs, isTransient, unanswered } from "../../api/retry";
import type { Author, Doc, MergePart, Opened, Saved } from "../../api/wire";
import { shortPath } from "../../lib/paths";
import { resolveParts } from "./conflict";
import { mapTyping } from "./mapping";
import type { Incoming, Notice, Phase, Request, SavedText, State } from "./state";
import type { SurfaceView } from "./surface";

/** The least time between two saves that other writers' revisions cause. */
const SAVE_GAP_MS = 1000;

export type Event =
  | { type: "typed" | "flush" | "check" | "recreate" | "discard" | "deleted" | "restored" | "close" }
  | { type: "announced"; revision: number; author: Author }
  | { type: "resolved"; text: string; merged?: string }
  | { type: "saved"; answer: Saved }
  | { type: "read"; answer: Opened }
  | { type: "merged"; parts: MergePart[] }
  | { type: "failed"; error: unknown };

export type Effect =
  | { do: "request"; request: Request }
  /** Undo takes back the person's `choice` in a conflict, and one `revision` if they asked for it, but never `several`. */
  | { do: "show"; text: string; cause: "choice" | "revision" | "several" }
  | { do: "notify"; notice: Notice }
  | { do: "schedule"; event: "flush" | "check"; afterMs: number };

type Transition = [State, ...Effect[]];
type RequestOf<Kind> = Extract<Request, { is: Kind }>;

const EDITING: Phase = { is: "editing" };

export function reduce(state: State, event: Event, surface: SurfaceView, now: number): Transition {
  const [next, ...effects] = handle(state, event, now);
  if (state.phase.is === "deleted" && event.type !== "restored") return [{ ...next, phase: state.phase }, ...effects];
  // After a failure the retry's timer goes on, unless a save was asked for meanwhile.
  if (next.request || event.type === "typed" || (event.type === "failed" && !next.queued.save))
    return [next, ...effects];
  return advanceAfter([next, ...effects], surface, now);
}

const queue = (state: State, queued: Partial<State["queued"]>): State => ({
  ...state,
  queued: { ...state.queued, ...queued },
});

function handle(state: State, event: Event, now: number): Transition {
  const answered = { ...state, request: null, retries: 0 };
  switch (event.type) {
    case "typed":
      return [{ ...state, dirty: true }];
    case "flush":
      return [queue(state, { save: true })];
    case "check":
      return [queue(state, { read: true, save: state.queued.save || state.failure !== null })];
    case "recreate":
      return [queue(state, { save: true, recreate: true })];
    case "close":
      return [queue({ ...state, closed: true }, { save: true })];
    case "restored":
      return [state.phase.is === "deleted" ? queue({ ...state, phase: EDITING }, { save: true, read: true }) : state];
    case "deleted":
      return [{ ...state, phase: { is: "deleted" } }];
    case "discard":
      return [
        { ...state, phase: EDITING, failure: null, dirty: false },
        { do: "show", text: state.saved.text, cause: "choice" },
      ];
    case "announced": {
      const { revision, author } = event;
      const authors = revision > state.saved.revision ? { ...state.authors, [revision]: author } : state.authors;
      return [{ ...state, authors, announced: Math.max(state.announced, revision) }];
    }
    case "resolved": {
      if (state.phase.is !== "conflict") return [state];
      const next = { ...state, phase: EDITING, saved: state.phase.conflict.theirs, failure: null, dirty: true };
      // What merged without a clash was no choice, so undo must leave it.
      const merged: Effect = { do: "show", text: event.merged ?? event.text, cause: "several" };
      return [queue(next, { save: true, read: true }), merged, { do: "show", text: event.text, cause: "choice" }];
    }
    case "saved":
      return onSaved({ ...answered, lastSaveAt: now }, state.request as RequestOf<"save">, event.answer);
    case "read":
      return onRead(answered, state.request as RequestOf<"read">, event.answer);
    case "merged":
      return [onMerged(answered, state.request as RequestOf<"merge">, event.parts)];
    case "failed":
      return onFailed(
        { ...state, request: null, gone: state.gone || refusalOf(event.error).reason === "file_gone" },
        state.request!,
        event.error,
        now,
      );
  }
}

function withDoc(state: State, doc: Doc): Transition {
  const next = { ...state, gone: false, doc };
  if (doc.path === state.doc.path) return [next];
  return [next, { do: "notify", notice: { of: "rename", name: shortPath(doc.path) } }];
}

function onSaved(state: State, { text }: RequestOf<"save">, answer: Saved): Transition {
  const theirs = { revision: answer.revision, text: answer.markdown ?? text };
  const author = state.authors[answer.changed ? answer.revision - 1 : answer.revision];
  const next: State = {
    ...state,
    ...(theirs.text === text ? { saved: theirs } : { phase: { is: "incoming", base: text, theirs, author } }),
    dirty: true,
    secret: answer.warningCode === "secret",
    unconfirmed: [],
    failure: null,
  };
  const result = withDoc(next, answer);
  return answer.recreated ? [...result, { do: "notify", notice: { of: "recreation" } }] : result;
}

function onRead(state: State, request: RequestOf<"read">, { markdown, ...doc }: Opened): Transition {
  const announced = state.announced === request.announced ? doc.revision : state.announced;
  const [next, ...effects] = withDoc({ ...state, announced }, doc);
  const theirs = { revision: doc.revision, text: markdown };
  if (state.phase.is === "conflict") {
    return [{ ...next, phase: { ...state.phase, newer: theirs } }, ...effects];
  }
  if (theirs.revision <= state.saved.revision) return [next, ...effects];
  const base = state.unconfirmed.includes(markdown) ? markdown : state.saved.text;
  return [{ ...next, phase: { is: "incoming", base, theirs, author: state.authors[doc.revision] } }, ...effects];
}

function onMerged(state: State, { base, mine, theirs, during }: RequestOf<"merge">, parts: MergePart[]): State {
  if (state.phase !== during) return state;
  const text = resolveParts(parts, () => undefined);
  if (during.is === "incoming" && text !== null) return { ...state, phase: { ...during, merged: { mine, text } } };
  return { ...state, phase: { is: "conflict", conflict: { base, mine, theirs, parts } } };
}

function onFailed(state: State, request: Request, error: unknown, now: number): Transition {
  const { reason, revision, markdown, parts = [] } = refusalOf(error);
  if (reason === "deleted") return [{ ...state, phase: { is: "deleted" } }];
  if (request.is === "save" && reason === "conflict" && revision !== undefined && markdown !== undefined) {
    const next = { ...state, unconfirmed: [], failure: null, retries: 0, lastSaveAt: now };
    const theirs = { revision, text: markdown };
    if (state.unconfirmed.includes(markdown)) return [queue({ ...next, saved: theirs }, { save: true })];
    // The clash may be with an earlier save that did arrive. Sent again, that one merges with itself.
    const [earlier = request.text] = state.unconfirmed;
    if (earlier !== request.text) return send(queue(next, { save: true }), { ...request, text: earlier });
    const conflict = { base: request.base.text, mine: request.text, theirs, parts };
    return [{ ...next, phase: { is: "conflict", conflict } }];
  }
  const saving = request.is === "save" || (state.phase.is === "incoming" && state.queued.save);
  const next = saving
    ? queue({ ...state, failure: { error } }, { save: request.is === "save" && state.queued.recreate })
    : { ...state };
  if (request.is === "save" && unanswered(error))
    next.unconfirmed = [state.unconfirmed[0] ?? request.text, request.text];
  if (!isTransient(error) && (saving || state.announced <= state.saved.revision)) return [next];
  return [
    { ...next, retries: state.retries + 1 },
    { do: "schedule", event: next.failure ? "flush" : "check", afterMs: backoffMs(state.retries) },
  ];
}

/** Goes on from a transition, with the surface as its effects will leave it. */
function advanceAfter([state, ...effects]: Transition, surface: SurfaceView, now: number): Transition {
  const shown = effects.findLast((effect) => effect.do === "show");
  const [next, ...more] = advance(state, shown ? { ...surface, text: () => shown.text } : surface, now);
  return [next, ...effects, ...more];
}

const send = (state: State, request: Request): Transition => [
  { ...state, request },
  { do: "request", request },
];
const sendRead = (state: State) => send(queue(state, { read: false }), { is: "read", announced: state.announced });
const sendMerge = (state: State, base: string, mine: string, theirs: SavedText) =>
  send(state, { is: "merge", base, mine, theirs, during: state.phase });

/** Chooses the next request, while none is in flight. */
function advance(state: State, surface: SurfaceView, now: number): Transition {
  const { phase, queued, saved } = state;
  if (phase.is === "deleted") return [state];
  if (phase.is === "incoming") return applyIncoming(state, phase, surface, now);
  const idle = queue(state, { save: false, recreate: false });
  if (phase.is === "conflict") {
    const { base, mine, theirs } = phase.conflict;
    if (phase.newer) return sendMerge(idle, base, surface.text(), phase.newer);
    if (queued.read || state.announced > theirs.revision) return sendRead(idle);
    return queued.save && surface.text() !== mine ? sendMerge(idle, base, surface.text(), theirs) : [idle];
  }
  const dirty = state.dirty && surface.text() !== saved.text;
  const next = { ...idle, dirty, failure: dirty ? state.failure : null };
  const { recreate } = queued;
  if ((dirty && queued.save) || recreate)
    return send(next, { is: "save", text: surface.text(), base: saved, recreate });
  if (state.closed) return [next];
  const behind = state.announced > saved.revision;
  // A save brings newer revisions along. But a composition must not be saved, and a failing save brings nothing.
  if (queued.read || (behind && (!dirty || surface.composing() || next.failure))) return sendRead(next);
  return behind ? [next, { do: "schedule", event: "flush", afterMs: state.lastSaveAt + SAVE_GAP_MS - now }] : [next];
}

/** Puts a newer revision into the surface, and keeps what was typed while it was on its way. */
function applyIncoming(state: State, { base, theirs, author, merged }: Incoming, surface: SurfaceView, now: number) {
  const mine = surface.text();
  const text = mapTyping(merged?.mine ?? base, mine, merged?.text ?? theirs.text);
  if (text === null) return sendMerge(state, base, mine, theirs);
  if (text !== mine && surface.composing() && surface.disturbedBy?.(text)) return [state] satisfies Transition;
  const authors = Object.fromEntries(Object.entries(state.authors).filter(([at]) => Number(at) > theirs.revision));
  const result: Transition = [{ ...state, phase: EDITING, saved: theirs, dirty: text !== theirs.text, authors }];
  const notice: Notice = { of: "change", author, revision: theirs.revision, merged: mine !== state.saved.text };
  const cause = theirs.revision === state.saved.revision + 1 ? "revision" : "several";
  if (text !== mine) result.push({ do: "show", text, cause }, { do: "notify", notice });
  return advanceAfter(result, surface, now);
}
