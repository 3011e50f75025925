/** The editor does not scroll itself, so this works on whatever does around it. */

/** `nearby` leaves what is in view where it is. A number is a height of the viewport. */
export type Place = "nearby" | "top" | number;

const TOP_GAP_PX = 24;

export function scrollerOf(element: Element): Element {
  for (let parent = element.parentElement; parent; parent = parent.parentElement)
    if (/auto|scroll/.test(getComputedStyle(parent).overflowY) && parent.scrollHeight > parent.clientHeight)
      return parent;
  return document.documentElement;
}

/** Brings a box of the viewport to its place, and answers whether that moved anything. */
export function scrollBoxTo(within: Element, box: DOMRect, place: Place): boolean {
  const scroller = scrollerOf(within);
  const top = scroller === document.documentElement ? 0 : scroller.getBoundingClientRect().top;
  const height = scroller.clientHeight;
  if (place === "nearby" && box.top >= top && Math.min(box.bottom, box.top + height / 2) <= top + height) return false;
  const before = scroller.scrollTop;
  scroller.scrollTop += box.top - (place === "top" ? top + TOP_GAP_PX : place === "nearby" ? top + height / 3 : place);
  return Math.abs(scroller.scrollTop - before) > 1;
}
