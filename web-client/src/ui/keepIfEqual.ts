/** For a state's setter: the old value stays if `next` equals it, so nothing is drawn again. */
export const keepIfEqual =
  <Value>(next: Value) =>
  (old: Value | null) =>
    JSON.stringify(old) === JSON.stringify(next) ? (old as Value) : next;
