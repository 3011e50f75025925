/** Differences between two sequences, in bounded time: what is too tangled becomes one hunk. */
import { diffArrays } from "diff";
import { firstIndex } from "./first-index";

/** `before[from..to]` became `after[start..end]`. */
export interface Hunk {
  from: number;
  to: number;
  start: number;
  end: number;
}

/** Myers' search takes time in the square of the edits; this many take a few milliseconds. */
const MAX_EDITS = 300;
/** Rounds of cutting at unique elements, each of which reads its stretch once. */
const MAX_ROUNDS = 6;

function trim(hunk: Hunk, same: (before: number, after: number) => boolean): Hunk {
  let { from, to, start, end } = hunk;
  while (from < to && start < end && same(from, start)) [from, start] = [from + 1, start + 1];
  while (from < to && start < end && same(to - 1, end - 1)) [to, end] = [to - 1, end - 1];
  return { from, to, start, end };
}

const isChange = (hunk: Hunk) => hunk.from < hunk.to || hunk.start < hunk.end;

/** The longest rising chain of the elements that stand once on each side. */
function uniquePairs(before: readonly string[], after: readonly string[], hunk: Hunk): [number, number][] {
  const places = (keys: readonly string[], from: number, to: number) => {
    const place = new Map<string, number>();
    for (let at = from; at < to; at++) place.set(keys[at]!, place.has(keys[at]!) ? -1 : at);
    return place;
  };
  type Link = { pair: [number, number]; previous?: Link };
  const inAfter = places(after, hunk.start, hunk.end);
  const ends: Link[] = [];
  for (const [key, at] of places(before, hunk.from, hunk.to)) {
    const other = inAfter.get(key) ?? -1;
    if (at < 0 || other < 0) continue;
    const length = firstIndex(ends.length, (index) => ends[index]!.pair[1] > other);
    ends[length] = { pair: [at, other], previous: ends[length - 1] };
  }
  const chain: [number, number][] = [];
  for (let link = ends.at(-1); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

function myers(before: readonly string[], after: readonly string[], hunk: Hunk): Hunk[] {
  const [old, now] = [before.slice(hunk.from, hunk.to), after.slice(hunk.start, hunk.end)];
  const changes = diffArrays(old, now, { maxEditLength: MAX_EDITS });
  if (!changes) return [hunk];
  const hunks: Hunk[] = [];
  let { from, start } = hunk;
  for (const { added, removed, count } of changes) {
    const [to, end] = [added ? from : from + count, removed ? start : start + count];
    const last = hunks.at(-1);
    if (added && last?.to === from && last.end === start) last.end = end;
    else if (added || removed) hunks.push({ from, to, start, end });
    [from, start] = [to, end];
  }
  return hunks;
}

function diffKeys(before: readonly string[], after: readonly string[], within: Hunk, round = 0): Hunk[] {
  const hunk = trim(within, (x, y) => before[x] === after[y]);
  if (hunk.from === hunk.to || hunk.start === hunk.end) return isChange(hunk) ? [hunk] : [];
  const cuts = round < MAX_ROUNDS ? uniquePairs(before, after, hunk) : [];
  if (!cuts.length) return myers(before, after, hunk);
  cuts.push([hunk.to, hunk.end]);
  return cuts.flatMap(([to, end], index) => {
    const [x, y] = cuts[index - 1] ?? [hunk.from - 1, hunk.start - 1];
    return diffKeys(before, after, { from: x + 1, to, start: y + 1, end }, round + 1);
  });
}

/** Compares by `key`, which is not asked for the ends that `same` finds equal. */
export function diff<T>(
  before: readonly T[],
  after: readonly T[],
  key: (item: T) => string,
  same: (a: T, b: T) => boolean = Object.is,
): Hunk[] {
  const middle = trim({ from: 0, to: before.length, start: 0, end: after.length }, (x, y) =>
    same(before[x]!, after[y]!),
  );
  const keys = (items: readonly T[], from: number, to: number) =>
    items.map((item, at) => (at >= from && at < to ? key(item) : ""));
  return diffKeys(keys(before, middle.from, middle.to), keys(after, middle.start, middle.end), middle);
}

/** Compares by words, then trims each hunk to its characters. No hunk cuts a surrogate pair. */
export function diffText(before: string, after: string): Hunk[] {
  const isLow = (text: string, at: number) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;
  const narrow = (within: Hunk) => {
    const hunk = trim(within, (x, y) => before.charCodeAt(x) === after.charCodeAt(y));
    if (hunk.from > within.from && isLow(before, hunk.from)) [hunk.from, hunk.start] = [hunk.from - 1, hunk.start - 1];
    if (hunk.to < within.to && isLow(before, hunk.to)) [hunk.to, hunk.end] = [hunk.to + 1, hunk.end + 1];
    return hunk;
  };
  const cut = (hunk: Hunk, pattern: RegExp): Hunk[] => {
    if (hunk.from === hunk.to || hunk.start === hunk.end) return [hunk];
    const split = (text: string, from: number, to: number) => {
      const parts = text.slice(from, to).match(pattern) ?? [];
      const offsets = [from];
      for (const part of parts) offsets.push(offsets.at(-1)! + part.length);
      return { parts, offsets };
    };
    const [old, now] = [split(before, hunk.from, hunk.to), split(after, hunk.start, hunk.end)];
    return diff<string>(old.parts, now.parts, String).map(({ from, to, start, end }) =>
      narrow({ from: old.offsets[from]!, to: old.offsets[to]!, start: now.offsets[start]!, end: now.offsets[end]! }),
    );
  };
  const whole = narrow({ from: 0, to: before.length, start: 0, end: after.length });
  const long = whole.to - whole.from > 2000;
  return (long ? cut(whole, /[^\n]*\n|[^\n]+/g) : [whole])
    .flatMap((hunk) => cut(hunk, /[A-Za-z0-9À-ɏͰ-ӿ]+|[^]/gu))
    .filter(isChange);
}

/** For each of `length` places after the change, the place it had before, or -1. */
export function matches(hunks: readonly Hunk[], length: number): Int32Array {
  const matched = new Int32Array(length).fill(-1);
  let at = 0;
  let shift = 0;
  for (const hunk of hunks) {
    for (; at < hunk.start; at++) matched[at] = at + shift;
    at = hunk.end;
    shift = hunk.to - hunk.end;
  }
  for (; at < length; at++) matched[at] = at + shift;
  return matched;
}

/** Like `matches`, but what was replaced is paired off in order with what replaced it. */
export function pairs(hunks: readonly Hunk[], length: number): Int32Array {
  const paired = matches(hunks, length);
  for (const { from, to, start, end } of hunks)
    for (let step = 0; step < Math.min(to - from, end - start); step++) paired[start + step] = from + step;
  return paired;
}

/** Where a range went. It shrinks to the words that are left, and takes in nothing added at its edges. */
export function mapRange(hunks: readonly Hunk[], start: number, end: number): { start: number; end: number } {
  const shift = (index: number) => (index > 0 ? hunks[index - 1]!.end - hunks[index - 1]!.to : 0);
  const first = firstIndex(hunks.length, (index) => hunks[index]!.to > start);
  const last = firstIndex(hunks.length, (index) => hunks[index]!.to >= end);
  const [opening, closing] = [hunks[first], hunks[last]];
  const from = opening && opening.from < start ? opening.end : start + shift(first);
  const to = closing && closing.from < end ? (closing.to === end ? closing.end : closing.start) : end + shift(last);
  return { start: from, end: Math.max(from, to) };
}
