/**
 * Fast paths through markdown-it that change nothing it reads. A text is opened
 * before the browser has compiled the parser, so every call and loop counts.
 */
import type { Env, MarkdownIt, StateBlock, Token } from "markdown-it";
import { columnAfter, indentOf } from "../model/spacing";

/** The characters that each stock rule's markup begins with. A rule that is not named here is always tried. */
const OPENERS: Record<string, string> = {
  fence: "`~",
  blockquote: ">",
  hr: "*-_",
  list: "*+-0123456789",
  reference: "[",
  html_block: "<",
  heading: "#",
  newline: "\n",
  escape: "\\",
  backticks: "`",
  emphasis: "*_",
  link: "[",
  image: "!",
  autolink: "<",
  html_inline: "<",
  entity: "&",
};

export function addFastPaths(parser: MarkdownIt, moreOpeners: typeof OPENERS = {}): void {
  const { block, inline } = parser;
  const openers = { ...OPENERS, ...moreOpeners };
  // Each chain becomes one rule, which goes by the next character. The stock ones try ten or more every time.
  block.ruler.getRules = memoised((chain) => {
    const rulesFor = rulesByOpener(block.ruler.__rules__, chain, openers);
    return [
      (state, line, endLine, silent) => {
        const rules = rulesFor(state.src.charAt(state.bMarks[line]! + state.tShift[line]!));
        for (let at = 0; at < rules.length; at++) if (rules[at]!.fn(state, line, endLine, silent)) return true;
        return false;
      },
    ];
  });
  inline.ruler.getRules = memoised((chain) => {
    const rulesFor = rulesByOpener(inline.ruler.__rules__, chain, openers);
    return [
      (state, silent) => {
        const rules = rulesFor(state.src.charAt(state.pos));
        for (let at = 0; at < rules.length; at++) if (rules[at]!.fn(state, silent)) return true;
        return false;
      },
    ];
  });

  block.State = class extends block.State {
    constructor(text: string, md: MarkdownIt, env: Env, tokens: Token[]) {
      super("", md, env, tokens);
      markLines(this, text);
    }

    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      const level = nesting < 0 ? --this.level : nesting > 0 ? this.level++ : this.level;
      return addToken(this.tokens, type, tag, nesting, level, "");
    }
  };

  inline.State = class extends inline.State {
    override pushPending(): Token {
      const { pending } = this;
      this.pending = "";
      return addToken(this.tokens, "text", "", 0, this.pendingLevel, pending);
    }

    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      if (nesting) return super.push(type, tag, nesting);
      if (this.pending) this.pushPending();
      return addToken(this.tokens, type, tag, nesting, this.level, "");
    }
  };
}

/** A literal is several times as quick to make as a Token, and the rules use none of its methods. */
function addToken(tokens: Token[], type: string, tag: string, nesting: number, level: number, content: string): Token {
  const token = { type, tag, nesting, level, content, map: null, attrs: null, children: null, markup: "", info: "" };
  tokens.push(token as Token);
  return token as Token;
}

/** The table of lines that the stock state makes by looking at every character. */
function markLines(state: StateBlock, text: string): void {
  const mark = (row: number, start: number, indent: string, end: number) => {
    state.bMarks[row] = start;
    state.eMarks[row] = end;
    state.tShift[row] = indent.length;
    state.sCount[row] = indent ? columnAfter(0, indent) : 0;
    state.bsCount[row] = 0;
  };
  const lines = text.split("\n");
  if (indentOf(lines.at(-1)!) === lines.at(-1)) lines.pop();
  for (let row = 0, start = 0; row < lines.length; start += lines[row++]!.length + 1)
    mark(row, start, indentOf(lines[row]!), start + lines[row]!.length);
  mark(lines.length, text.length, "", text.length);
  state.src = text;
  state.lineMax = lines.length;
}

function rulesByOpener<Rule extends { name: string; enabled: boolean; alt: string[] }>(
  all: Rule[],
  chain: string,
  openers: typeof OPENERS,
) {
  const rules = all.filter(({ enabled, alt }) => enabled && (!chain || alt.includes(chain)));
  return memoised((char) => rules.filter(({ name }) => openers[name]?.includes(char) ?? true));
}

function memoised<Value>(make: (key: string) => Value): (key: string) => Value {
  const made = new Map<string, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}
