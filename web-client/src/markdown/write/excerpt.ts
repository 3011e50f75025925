import { Fragment } from "prosemirror-model";
import { matches } from "../diff";
import { diffNodes } from "../model/diff-blocks";
import { isContainer, isList } from "../model/schema";
import type { Draft } from "../model/source";
import { childrenOf } from "./draft";

/** A list or table with more items or rows than this is checked in part. */
const LONG = 50;

/** A draft that reads back if `draft` does: of long lists and tables it keeps the ends and what is near a change. */
export function excerpt(draft: Draft): Draft {
  const { node, origin } = draft;
  if (!origin || node.nodeSize < LONG * 4) return draft;
  const shorten = <T>(children: readonly T[], origins: ArrayLike<number>) => {
    const follows = (at: number) => origins[at]! > 0 && origins[at - 1] === origins[at]! - 1;
    return children.length > LONG
      ? children.filter((_, at) => !(follows(at - 1) && follows(at) && follows(at + 1)))
      : children;
  };
  if (node.type.spec.tableRole && node.childCount > LONG) {
    const rows = shorten(node.children, matches(diffNodes(origin.node.children, node.children), node.childCount));
    return { node: node.copy(Fragment.from(rows)), origin, unchanged: false };
  }
  if (!isContainer(node)) return draft;
  const all = childrenOf(draft);
  const origins = all.map((child) => (child.unchanged && child.origin!.parent === origin ? child.origin!.index : -1));
  const children = (isList(node) ? shorten(all, origins) : all).map(excerpt);
  if (children.length === all.length && children.every((child, at) => child === all[at])) return draft;
  return { node: node.copy(Fragment.from(children.map((child) => child.node))), origin, unchanged: false, children };
}
