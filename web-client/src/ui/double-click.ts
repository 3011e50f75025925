// A button that goes away when clicked leaves something else under the pointer, which a double click would hit unseen.

/** Clicks that go on for longer than this after the first are meant one by one. */
const BURST_MS = 700;

/**
 * Drops the second click of a double click that began on a button, unless it is on the same button and that has no
 * `data-single-click`. Only clicks that begin or end in our elements count. Returns the function that stops this.
 */
export function guardDoubleClicks(): () => void {
  let first: { button: Element | null; ours: boolean; at: number } | undefined;
  let dropping = false;

  function onMouse(event: MouseEvent) {
    if (!(event.target instanceof Element) || event.detail === 0) return;
    if (event.type === "mousedown") {
      const [button, ours] = [event.target.closest("button"), event.target.closest(".pd-root") !== null];
      const inBurst = event.detail === 2 || (event.detail > 2 && event.timeStamp - (first?.at ?? 0) < BURST_MS);
      if (!inBurst) first = { button, ours, at: event.timeStamp };
      const repeatable = button === first?.button && !button?.hasAttribute("data-single-click");
      dropping = inBurst && Boolean(first?.button && (ours || first.ours)) && !repeatable;
    }
    if (!dropping || event.detail === 1) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const listening = new AbortController();
  for (const type of ["mousedown", "mouseup", "click", "dblclick"] as const)
    window.addEventListener(type, onMouse, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
