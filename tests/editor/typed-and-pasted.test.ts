/** What is typed or pasted is what is saved. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse as tokenize, postprocess, preprocess } from "micromark";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { closeHistory, redo, undo } from "prosemirror-history";
import { keys } from "../../web-client/src/editor/keys";
import { pastedSources } from "../../web-client/src/editor/pasted-sources";
import { plainText } from "../../web-client/src/editor/plain-text";
import { parse } from "../../web-client/src/markdown";
import { flatText } from "../../web-client/src/markdown/model/schema";
import { Random } from "../support/random";
import { cut, enter, paste, press, run, testCases, typeKeys, type Case } from "./cases";
import { files, rounds } from "./samples";
import { difference, readsBack, Session } from "./session";

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const PIECES = [
  ..."**__``~[]()\\<&   ",
  "**",
  "__",
  "~~",
  "](",
  "a",
  "word",
  "é",
  "字",
  "🌱",
  "https://e.org/",
  "&amp;",
  "<b>",
];

const randomText = (random: Random, more: string[] = []) =>
  Array.from({ length: 1 + random.below(24) }, () =>
    random.pick(random.below(4) ? [...PIECES, ...more] : PRINTABLE),
  ).join("");

/** Matches `text`, with or without each character that micromark reads as a mark of formatting. */
function withOptionalMarks(text: string): RegExp {
  const document = tokenize({
    extensions: [gfmStrikethrough({ singleTilde: false }), cjkFriendlyExtension()],
  }).document();
  // micromark does not know that an emoji is a symbol.
  const forOracle = text.replaceAll("🌱", "$$$$");
  const isMark = Array<boolean>(text.length).fill(false);
  for (const [, { type, start, end }] of postprocess(document.write(preprocess()(forOracle, undefined, true))))
    if (/^(emphasis|strong|strikethrough|codeText)Sequence$|^(codeTextPadding|labelMarker|resource)$/.test(type))
      isMark.fill(true, start.offset, end.offset);
  const pattern = text
    .split("")
    .map((char, at) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}${isMark[at] ? "?" : ""}`);
  return new RegExp(`^${pattern.join("")}$`);
}

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

test("typed text loses and gains nothing but the marks that CommonMark reads as formatting", () => {
  const random = new Random();
  let formatted = 0;
  for (let round = 0; round < rounds(5000); round++) {
    // micromark strays from the specification where tildes meet stars or CJK, and where runs of unlike length pair up.
    const kept = randomText(random).replace(round % 3 ? /~/g : /[*_字]/g, "");
    const text = `x ${kept.replace(/([*_])\1*/g, (_, char) => char.repeat(1 + ((round + Number(char === "_")) % 2)))}`;
    const session = new Session("").keys(text);
    const shown = flatText(session.state.doc.firstChild!);
    const label = `${JSON.stringify(text)} was saved as ${JSON.stringify(session.markdown)}`;
    // micromark knows no formulas, so those have to be saved just as they were typed.
    const formulas = session.state.doc.firstChild!.children.filter(({ marks }) =>
      marks.some(({ type }) => type.name === "math"),
    );
    for (const formula of formulas)
      assert.ok(text.includes(formula.text!) && session.markdown.includes(formula.text!), label);
    if (!formulas.length) assert.match(shown, withOptionalMarks(text), label);
    assert.equal(squeezed(parse(session.markdown).root.node.textContent), squeezed(shown), label);
    if (shown !== text) formatted++;
  }
  assert.ok(formatted > rounds(5000) / 20, `only ${formatted} texts got formatting`);
});

test("pasted text is saved as it is spelled if it is Markdown, and else shows as it is", () => {
  const random = new Random();
  const LINES = ["\n", "\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n# ", "\n```\n", "\n  ", "\n[a]: /b\n", "[a]"];
  let asMarkdown = 0;
  for (let round = 0; round < rounds(5000); round++) {
    const text = `x ${randomText(random, LINES)}`.trimEnd();
    const session = new Session("").paste(text);
    const label = JSON.stringify(text);
    assert.ok(readsBack(session), label);
    const [asRead] = pastedSources.getState(session.state)!;
    if (asRead) {
      // The editor has no hard break in a heading.
      if (asRead.source.root.node.toString().match(/heading\(.*hardBreak/)) continue;
      asMarkdown++;
      assert.equal(session.markdown, `${text}\n`, label);
    } else {
      const { node } = parse(session.markdown).root;
      assert.equal(squeezed(node.textBetween(0, node.content.size, " ")), squeezed(text), label);
    }
  }
  assert.ok(asMarkdown > rounds(5000) / 4, `only ${asMarkdown} texts were read as Markdown`);
});

test("a whole file that is pasted under a title is saved as it is", () => {
  for (const { name, markdown } of files) {
    const text = markdown.replace(/\r\n?/g, "\n").trim();
    const saved = Session.at("# Title‸\n").run(keys.Enter!).paste(text).markdown;
    assert.ok(saved === `# Title\n\n${text}\n`, `${name}: ${difference(`# Title\n\n${text}\n`, saved)}`);
  }
});

const typed = (text: string, saved = text): Case => [`typing ${text}`, "‸", [typeKeys(text)], `${saved}\n`];
const pasted = (text: string): Case => [
  `pasting ${JSON.stringify(text)}`,
  "a‸\n",
  [enter, paste(text)],
  `a\n\n${text}\n`,
];
const CELL = "| a |\n|-|\n| b‸ |\n";

testCases([
  typed("`pkg/__init__.py`"),
  typed("`handlers[i](event)`"),
  typed("``a`*b*``"),
  typed("https://example.org/_drafts/plan_/v2"),
  typed("see www.example.org/__a__/b and *this*"),
  typed("https://example.org/*/a/*/b", "https://example.org/\\*/a/\\*/b"),
  typed("**https://example.org**，"),
  typed("**a *b* `c` d** ~~e~~ [f](g)"),
  typed("***a***"),
  typed("_private_name"),
  typed("2*3*4", "2\\*3\\*4"),
  typed("`#` is a sign"),
  ["a closing mark finds one that was there", "\\*a‸\n", [typeKeys("* b")], "*a* b\n"],
  ["typing leaves a pair that was there", "\\*a\\*‸\n", [typeKeys(" b")], "\\*a\\* b\n"],
  ["Backspace brings typed marks back", "‸", [typeKeys("*a*"), press("Backspace"), typeKeys(" b")], "\\*a\\* b\n"],
  ["nothing is formatted in code", "`a‸b`\n", [typeKeys("*c*")], "`a*c*b`\n"],

  pasted("<kbd>Ctrl</kbd>"),
  pasted("H<sub>2</sub>O"),
  ["a pair of tags pasted among words", "a ‸ b\n", [paste("<kbd>C</kbd>")], "a <kbd>C</kbd> b\n"],
  ["a pasted tag without a partner is text", "‸", [paste("Vec<String> <b>")], "Vec\\<String> \\<b>\n"],
  pasted("- tent\n\nHall B\n12 High Street"),
  pasted("- Open C:\\Users\\me\\.config"),
  pasted("Title\n=====\n* __a__ &copy;\n\n\n1) b\n1) c\n\n~~~ js\nd\n~~~\n***\n|e  |f|\n|---|-|"),
  pasted("[a] and [b][c]\n\n[a]: /x\n[c]: /y 'z'\n[unused]: /w"),
  ["a paste keeps its spelling among other words", "a‸b\nc\n", [paste(" __d__\ne\\. ")], "a __d__\ne\\. b\nc\n"],
  [
    "a paste keeps its spelling when it is edited",
    "‸",
    [paste("+ _a_\n  b"), typeKeys("c"), enter, typeKeys("d")],
    "+ _a_\n  bc\n+ d\n",
  ],
  [
    "a paste keeps its spelling through undo and redo",
    "‸",
    [paste("_a_\nb"), (it) => it.run(undo).run(redo)],
    "_a_\nb\n",
  ],
  [
    "undoing a paste gives the words it replaced their spelling back",
    "a «_b_\nc» d\n",
    [(it) => it.apply((tr) => tr.insertText("x", 1)).apply(closeHistory), paste("*b* c"), (it) => it.run(undo)],
    "xa _b_\nc d\n",
  ],
  ["a paste takes the file's line breaks", "a‸\r\n", [enter, paste("# b\nc\nd")], "a\r\n\r\n# b\r\nc\r\nd\r\n"],
  ["a paste into a quote keeps its lines", "> a‸\n", [enter, paste("_b_\nc")], "> a\n>\n> _b_\n> c\n"],
  [
    "a paste at the top of a list leaves the list its spelling",
    " *  «x»\n *  a\n",
    [cut, paste("- _b_\n- c")],
    " *  _b_\n *  c\n *  a\n",
  ],
  [
    "a pasted label does not take over the file's links",
    "‸a\n\n[b]\n\n[b]: /x\n",
    [paste("[b]\n\n[b]: /y\n[c]: /z")],
    "[b](/y)\n\n\\[c]: /za\n\n[b]\n\n[b]: /x\n",
  ],

  ["Shift+Enter in a cell", CELL, [press("Shift-Enter"), typeKeys("c")], "| a |\n|-|\n| b<br>c |\n"],
  [
    "a cell's break keeps its spelling",
    "| a<BR />b‸ |\n|-|\n",
    [run("bold"), typeKeys("c")],
    "| a<BR />b**c** |\n|-|\n",
  ],
  ["a break typed as text in a cell stays text", CELL, [typeKeys("<br>")], "| a |\n|-|\n| b\\<br> |\n"],
  ["lines pasted into a cell stay lines", CELL, [paste("c\nd\n\ne")], "| a |\n|-|\n| bc<br>d<br>e |\n"],
]);

test("code that is not closed yet is not formatted", () => {
  assert.equal(new Session("").keys("`pkg/__init__.py").state.doc.textContent, "`pkg/__init__.py");
});

test("copied plain text keeps bullets, numbers and rows", () => {
  const copied = (marked: string) => {
    const { selection } = Session.at(marked).state;
    return plainText(selection.content(), selection.$from);
  };
  assert.equal(
    copied("# «A\n\n* **b**\n  * [x] c\n* d\n\n| e | f |\n|-|-|\n| g | |\n\nh»\n"),
    "A\n\n- b\n  - [x] c\n- d\n\ne\tf\ng\t\n\nh",
  );
  assert.equal(copied("7. a\n8. «b\n9. c»\n"), "8. b\n9. c");
  assert.equal(copied("- a «b» c\n"), "b");
  assert.equal(copied("| a | «b» |\n|-|-|\n"), "b");
});
