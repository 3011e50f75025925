/** Emphasis beside CJK punctuation, as in `**时间：**周五`, by the CJK-friendly amendment to CommonMark. */
import cjkFriendly from "markdown-it-cjk-friendly";
import type { Construct } from "../model/construct";

export const cjkEmphasis = { tokenizer: (md) => md.use(cjkFriendly) } satisfies Construct;
