import { flip, offset, shift } from "@floating-ui/core";
import { useLayoutEffect, useRef, type HTMLAttributes } from "react";
import { useOpenDocument } from "../../session/open";
import { OverText } from "../../session/outlets";
import { EDGE, float } from "../../ui/floating";

/** Floats under or above a box of the viewport, and scrolls with the text from then on. */
export function Floating({ beside, className, ...rest }: HTMLAttributes<HTMLDivElement> & { beside: DOMRect }) {
  const { sheet, scroller } = useOpenDocument();
  const ref = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || !sheet || !scroller) return;
    const origin = sheet.getBoundingClientRect();
    const { top, bottom } = scroller.getBoundingClientRect();
    const bounds = { left: origin.left, right: origin.right, top, bottom };
    const middleware = [offset(4), flip({ ...EDGE, crossAxis: false }), shift(EDGE)];
    const observer = new ResizeObserver(async () => {
      const size = { width: element.offsetWidth, height: element.offsetHeight };
      const corner = await float(beside, size, bounds, { placement: "bottom-start", middleware });
      element.style.left = `${corner.left - origin.left}px`;
      element.style.top = `${corner.top - origin.top}px`;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [beside, sheet, scroller]);

  return (
    <OverText>
      <div ref={ref} className={`pd-link-float ${className}`} {...rest} />
    </OverText>
  );
}
