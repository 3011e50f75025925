// The way back from followed links: the browser's history on the Documents page, and a list of its own in a chat's panel.
import type { SourceRange } from "../../editor/api";

export interface Place {
  id: string;
  selection: SourceRange;
  /** Of the first line on the screen. */
  offset: number;
  scrollTop?: number;
}

export interface Origin {
  label: string;
  place: Place;
}

export interface Trail {
  /** Notes a step to the document `to`, which `open` takes unless it is the same one. */
  step(from: Origin, to: Pick<Place, "id"> | Place, open: () => void): void;
  /** Where the link that led here was. */
  origin(id: string): Origin | undefined;
  back(open: (id: string) => void): void;
  /** The place that a step or Back leads to. */
  take(id: string, justOpened: boolean): Place | undefined;
}

interface Entry {
  id: string;
  place?: Place;
  origin?: Origin;
  /** An end of a step within the document. Its place is kept, for Back and Forward between the two. */
  within?: boolean;
}

const placeOf = (to: Pick<Place, "id"> | Place) => ("offset" in to ? to : undefined);

/** The portal's router has its own fields in the state. */
const entry = (): Entry | undefined => history.state?.documentLinks;
const stateWith = (documentLinks: Entry) => ({ ...history.state, documentLinks });

const browserTrail: Trail = {
  step(from, to, open) {
    const { id } = from.place;
    const within = to.id === id;
    history.replaceState(stateWith({ id, origin: this.origin(id), place: from.place, within }), "");
    if (within) history.pushState(history.state, "");
    else open();
    history.replaceState(stateWith({ id: to.id, origin: from, place: placeOf(to), within }), "");
  },
  origin: (id) => (entry()?.id === id ? entry()!.origin : undefined),
  back: () => history.back(),
  take(id, justOpened) {
    const current = entry();
    if (current?.id !== id || !current.place) return undefined;
    if (current.within) return justOpened ? undefined : current.place;
    // From now on the document opens where it was left.
    history.replaceState(stateWith({ id, origin: current.origin }), "");
    return current.place;
  },
};

function listTrail(): Trail {
  const steps: { from: Origin; to: string }[] = [];
  let next: Place | undefined;
  return {
    step(from, to, open) {
      steps.push({ from, to: to.id });
      next = placeOf(to);
      if (to.id !== from.place.id) open();
    },
    origin: (id) => (steps.at(-1)?.to === id ? steps.at(-1)!.from : undefined),
    back(open) {
      next = steps.pop()?.from.place;
      if (next) open(next.id);
    },
    take(id) {
      const place = next?.id === id ? next : undefined;
      next = undefined;
      return place;
    },
  };
}

const panelTrails = new Map<string, Trail>();

export function trailOf(chat: string | undefined): Trail {
  if (chat === undefined) return browserTrail;
  if (!panelTrails.has(chat)) panelTrails.set(chat, listTrail());
  return panelTrails.get(chat)!;
}
