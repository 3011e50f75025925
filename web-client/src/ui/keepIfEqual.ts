/** A state updater that keeps the old value if `next` equals it, which avoids a render. */
export const keepIfEqual =
  <Value>(next: Value) =>
  (old: Value | null) =>
    JSON.stringify(old) === JSON.stringify(next) ? (old as Value) : next;
