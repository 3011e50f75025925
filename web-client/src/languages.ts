import { german as chat } from "./chat/german";
import { german as comments } from "./comments/german";
import { german as document } from "./document/german";
import { german as frame } from "./german";
import { german as history } from "./history/german";
import { german as list } from "./list/german";
import type { Strings } from "./portal";
import { german as review } from "./review/german";
import { german as search } from "./search/german";

/** By language code. English needs no table. */
export const languages: Record<string, Strings> = {
  de: { ...frame, ...list, ...document, ...comments, ...chat, ...history, ...review, ...search },
};
