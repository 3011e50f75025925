// What the view's parts share about its layout: the outlets, the side panel, and whether the text is covered.
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "react";
import { OUTLETS, type Outlets } from "./outlets";

const NAMES = [...OUTLETS, "root", "scroller", "sheet"] as const;
type Name = (typeof NAMES)[number];

export type OutletRefs = Record<Name, (element: HTMLElement | null) => void>;

export function useLayout() {
  const [elements, setElements] = useState<Partial<Record<Name, HTMLElement | null>>>({});
  const refs = useMemo(() => {
    const refOf = (name: Name) => (element: HTMLElement | null) => setElements((all) => ({ ...all, [name]: element }));
    return Object.fromEntries(NAMES.map((name) => [name, refOf(name)])) as OutletRefs;
  }, []);
  const { root = null, scroller = null, sheet = null } = elements;

  const [covers, setCovers] = useState(0);
  const covered = covers > 0;
  const textScrolledTo = useRef<number | null>(null);
  const cover = useCallback(() => {
    textScrolledTo.current ??= scroller?.scrollTop ?? null;
    setCovers((count) => count + 1);
    return () => setCovers((count) => count - 1);
  }, [scroller]);
  useLayoutEffect(() => {
    if (covered || textScrolledTo.current === null) return;
    scroller?.scrollTo({ top: textScrolledTo.current });
    textScrolledTo.current = null;
  }, [covered, scroller]);

  const [side, showSide] = useState<string | null>(null);
  const opener = useRef<HTMLElement | null>(null);
  const setSide = useCallback((name: string | null) => {
    const focused = document.activeElement as HTMLElement | null;
    const inPanel = focused === document.body || focused?.closest(".pd-side");
    if (name !== null && !inPanel) opener.current = focused;
    if (name === null && inPanel) opener.current?.focus({ preventScroll: true });
    showSide(name);
  }, []);

  const outlets = useMemo((): Outlets => ({ elements, cover }), [elements, cover]);
  return { refs, outlets, root, scroller, sheet, covered, side, setSide };
}
