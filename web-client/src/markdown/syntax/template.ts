/** Other programs' syntax, such as `{{< … >}}`, `{% … %}`, `%%…%%` and `:::`, is text in which nothing is read or escaped. */
import type { Construct } from "../model/construct";

const CLOSED = /\{\{(?:(?!\{\{)[^`]){0,1000}?\}\}|\{%(?:(?!\{%)[^`]){0,1000}?%\}|%%[^`]{1,1000}?%%/;
/** A `>}}` that begins a line is a quote to Markdown, so the paragraph ends before its shortcode does. */
const CUT_OFF = /\{\{<(?:(?!\{\{)[^`]){0,1000}$/;
const TAG = new RegExp(`${CLOSED.source}|${CUT_OFF.source}`, "y");

export const template = {
  tokenizer: (md) =>
    md.inline.ruler.before("escape", "template", (state, silent) => {
      TAG.lastIndex = state.pos;
      if (!TAG.test(state.src) || TAG.lastIndex > state.posMax) return false;
      if (!silent) state.pending += state.src.slice(state.pos, TAG.lastIndex);
      state.pos = TAG.lastIndex;
      return true;
    }),
  ruleOpeners: { template: "{%" },
  sequences: ["{{", "{%", "%%"],
  literal: TAG,
  unfinished: /\{\{(?!.*\}\})|\{%(?!.*%\})/,
  ownLine: /^(?::::.*|\{[{%](?:.*|(?:(?![}%]\})[^]){0,1000})[}%]\} ?|%%(?:(?:.*|(?:(?!%%)[^]){1,1000})%%)? ?)$/,
} satisfies Construct;
