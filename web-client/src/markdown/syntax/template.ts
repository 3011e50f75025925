/** Other programs' syntax, such as `{{< … >}}`, `{% … %}`, `%%…%%` and `:::`, is text in which nothing is read or escaped. */
import type { Construct } from "../model/construct";

const TAG = /\{\{(?:(?!\{\{)[^`]){0,1000}?\}\}|\{%(?:(?!\{%)[^`]){0,1000}?%\}|%%[^`]{1,1000}?%%/y;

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
  unfinished: /\{\{(?!.*\}\})|\{%(?!.*%\})/,
  ownLine: /^(?::::.*|\{[{%].*[}%]\} ?|%%(?:.*%%)? ?)$/,
} satisfies Construct;
