// Floating UI on plain boxes, so that a card can be placed for a height it does not have yet.
import { computePosition, type ComputePositionConfig } from "@floating-ui/core";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Kept between a floating element and the edge of its bounds. */
export const EDGE = { padding: 8 };

const rectOf = ({ left, top, right, bottom }: Box) => ({ x: left, y: top, width: right - left, height: bottom - top });

/** The corner of an element of `size`, in the coordinates of `anchor` and `bounds`. A middleware may change `size`. */
export async function float(
  anchor: Box,
  size: { width: number; height: number },
  bounds: Box,
  config: Pick<ComputePositionConfig, "placement" | "middleware">,
) {
  const platform: ComputePositionConfig["platform"] = {
    getElementRects: () => ({ reference: rectOf(anchor), floating: { x: 0, y: 0, ...size } }),
    getDimensions: () => ({ ...size }),
    getClippingRect: () => rectOf(bounds),
  };
  const { x, y } = await computePosition(null, null, { ...config, platform });
  return { left: x, top: y };
}
