/** Formulas, callouts, footnotes, front matter and other programs' syntax are saved as they were entered. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as yaml from "yaml";
import { parse } from "../../web-client/src/markdown";
import { propertiesOf } from "../../web-client/src/markdown/edit/yaml";
import { cut, enter, paste, press, run, testCases, type, typeKeys, type Action, type Case } from "./cases";
import { Session } from "./session";

const r = String.raw;
const typed = (text: string): Case => [`typing ${text}`, "‸", [typeKeys(text)], `${text}\n`];
const setFrontMatter =
  (text: string | null): Action =>
  (session) =>
    session.apply((tr) => tr.setDocAttribute("frontMatter", text));

testCases([
  typed(r`$\mathbf{x}_i + \mathbf{y}_{j}$ and *b*`),
  typed(r`$\alpha \{a\}$`),
  typed(r`$a*b*c$, $$x_{1} * y_{2} *z*$$ and \(\{a\}\)`),
  typed("$5 and $10 are **cheap**"),
  typed("$HOME is **there**"),
  typed("==a== b"),
  typed("**时间：**周五"),
  typed(r`{{< ref "a_*b*_" >}} {% if a<b> %} %%*c*\.%% [@d_e] {#f} ^g`),
  [
    "a pasted formula",
    "‸",
    [paste(r`The **set** is $S = \{ 1, 2 \}$ with $a \, b$.`)],
    r`The **set** is $S = \{ 1, 2 \}$ with $a \, b$.` + "\n",
  ],
  ["typing in a formula", "a $x‸$ b\n", [typeKeys(r` _{i} * \{ y *z* \}`)], r`a $x _{i} * \{ y *z* \}$ b` + "\n"],
  ["a formula filled between its dollars", "a $‸$ b\n", [typeKeys(r`\{x\}`)], r`a $\{x\}$ b` + "\n"],
  ["escaped dollars stay escaped", "\\$one‸ two\\$\n", [typeKeys("s")], "\\$ones two\\$\n"],
  typed("$$x^2$$"),
  typed(r`\[x^2\]`),
  typed("$$x^2$$ and *b*"),
  typed("- $$x^2$$"),
  typed("> $$x^2$$"),
  ["a formula typed between two paragraphs", "a‸\n\nb\n", [enter, typeKeys("$$x$$")], "a\n\n$$x$$\n\nb\n"],
  ["Enter before a formula", "So:‸ $$x^2$$\n", [enter], "So:\n\n$$x^2$$\n"],
  ["Enter before a formula of several lines", "So:‸ $$a\nb$$\n", [enter], "So:\n\n$$a\nb$$\n"],
  ["a formula that is left alone", "$$x^2$$« a»\n", [cut], "$$x^2$$\n"],
  ["a formula left alone on a later line", "a\n$$x^2$$« b»\n", [cut], "a $$x^2$$\n"],
  ["a formula left alone on the first line", "\\[x^2\\]« a»\nb\n", [cut], "\\[x^2\\] b\n"],
  ["a formula after a hard break", "a‸\n", [press("Shift-Enter"), typeKeys("$$x$$")], "a\\\n    $$x$$\n"],
  ["a formula before a hard break", "$$x$$« a»  \nb\n", [cut], "$$x$$\\\nb\n"],
  ["escaped dollars alone on a line", "\\$\\$one‸ two\\$\\$\n", [typeKeys("s")], "\\$\\$ones two\\$\\$\n"],
  ["the formula command", "a «b» c\n", [run("mathInline"), typeKeys("y_1")], "a $y_1$ c\n"],
  [
    "a block of math by keys",
    "‸",
    [typeKeys("$$"), enter, typeKeys(r`a *b* \\`), enter, typeKeys("$$"), enter, typeKeys("c")],
    "$$\na *b* \\\\\n$$\n\nc\n",
  ],
  [
    "a block of math between brackets by keys",
    "‸",
    [typeKeys(r`\[`), enter, typeKeys("a_1"), enter, typeKeys(r`\]`), enter, typeKeys("c")],
    "\\[\na_1\n\\]\n\nc\n",
  ],
  [
    "Enter twice leaves a block of math",
    "‸",
    [typeKeys("$$"), enter, typeKeys("q"), enter, enter, typeKeys("c")],
    "$$\nq\n$$\n\nc\n",
  ],
  [
    "Backspace in a new block of math",
    "a‸\n",
    [enter, typeKeys("$$"), enter, press("Backspace"), typeKeys("c")],
    "a\n\nc\n",
  ],
  [
    "a typed dollar steps over the closing one",
    "a ‸.\n",
    [run("mathInline"), typeKeys("y"), press("$"), typeKeys(" b")],
    "a $y$ b.\n",
  ],
  [
    "Enter leaves a formula in the line",
    "a ‸.\n",
    [run("mathInline"), typeKeys("y"), enter, typeKeys(" b")],
    "a $y$ b.\n",
  ],
  ["a formula typed before another", "a ‸$c$\n", [typeKeys("$b"), press("$"), typeKeys("$ and ")], "a $b$ and $c$\n"],
  [
    "a table typed line by line",
    "‸",
    [
      ...["| a | b |", "|---|--:|", "| 1 | *2* |", "| 3 | 4 |"].flatMap((line) => [typeKeys(line), enter]),
      typeKeys("c"),
    ],
    "| a | b |\n| --- | ---: |\n| 1 | *2* |\n| 3 | 4 |\n\nc\n",
  ],
  ["back from the end of a note", "a[^1]\n\n[^1]: b‸\n", [press("Alt-Enter"), typeKeys(" c")], "a[^1] c\n\n[^1]: b\n"],
  [
    "back to the mark that led to the note",
    "a[^1]\n\nb[^1]‸\n\n[^1]: c\n",
    [press("Alt-Enter"), type("d "), press("Alt-Enter"), type("!")],
    "a[^1]\n\nb[^1]!\n\n[^1]: d c\n",
  ],
  ["typing after escaped dollars", "a \\$\\$x\\$\\$‸\n", [typeKeys(", b")], "a \\$\\$x\\$\\$, b\n"],
  ["typing before escaped dollars", "a‸ \\$x\\$\n", [typeKeys(" b")], "a b \\$x\\$\n"],
  ["a space between a formula and a digit", "a $x$‸5\n", [typeKeys(" ")], "a $x$ 5\n"],
  [
    "a pasted note whose label is taken",
    "a[^n]\n\nb‸\n\n[^n]: c\n\n[^n-2]: d\n",
    [paste(" e[^N] f[^m]\n\n[^n]: g\n\n[^m]: h")],
    "a[^n]\n\nb e[^n-3] f[^m]\n\n[^n-3]: g\n\n[^m]: h\n\n[^n]: c\n\n[^n-2]: d\n",
  ],
  ["a pasted mark of a note that is there", "a[^n] b‸\n\n[^n]: c\n", [paste("[^n]")], "a[^n] b[^n]\n\n[^n]: c\n"],
  ["a formula that ends in a space", "a ‸.\n", [run("mathInline"), typeKeys("y + z "), enter], "a $y + z$.\n"],
  ["a formula that is given up", "a ‸.\n", [run("mathInline"), press("Backspace"), typeKeys("b")], "a b.\n"],
  ["Enter between two prices", "$5 or ‸$6\n", [enter], "$5 or \n\n$6\n"],
  ["Enter in a new block of math", "a‸\n", [enter, typeKeys("$$"), enter, enter, typeKeys("c")], "a\n\nc\n"],
  [
    "typed rows with fewer and with more cells",
    "‸",
    ["| a | b |", "| 1 |", "| 2 | 3 | 4 |"].flatMap((line) => [typeKeys(line), enter]),
    "| a | b |  |\n| --- | --- | --- |\n| 1 |  |  |\n| 2 | 3 | 4 |\n",
  ],
  [
    "bars in a cell stay",
    "| a | b |\n|-|-|\n| «c» |  |\n",
    [typeKeys("|x|"), enter],
    "| a | b |\n|-|-|\n| \\|x\\| |  |\n",
  ],
  ["a block of math in an item", "- a\n  $$\n  b‸\n  $$\n", [type("\n\nc")], "- a\n  $$\n  b\n\n  c\n  $$\n"],
  [
    "a callout by keys",
    "‸",
    [typeKeys("> [!tip]- Title"), enter, typeKeys("a"), enter, typeKeys("b")],
    "> [!tip]- Title\n> a\n>\n> b\n",
  ],
  ["Backspace under a formula goes into it", "$$a$$\n\n‸b\n", [press("Backspace"), type(" c")], "$$a$$ c\n\nb\n"],
  ["Delete above a formula joins nothing", "a‸\n\n$$\nb\n$$\n", [press("Delete")], "a\n\n$$\nb\n$$\n"],
  ["the callout command", "a‸\n", [run("callout"), typeKeys("b")], "> [!NOTE]\n> ab\n"],
  ["a callout whose marker is broken keeps its lines", "> [!NOTE‸]\n> a\n", [type(" ")], "> [!NOTE ]\\\n> a\n"],
  [
    "a line under a directive",
    "::: a‸\nb\n:::\n",
    [press("Shift-Enter"), typeKeys("{{< c >}}")],
    "::: a\n{{< c >}}\nb\n:::\n",
  ],
  ["marks typed in a comment", "a %%b‸c%% d\n", [typeKeys(" *x* [y](z) <b> ")], "a %%b *x* [y](z) <b> c%% d\n"],
  ["marks pasted in a comment", "a %%b‸c%% d\n", [paste(" *x* ")], "a %%b *x* c%% d\n"],
  ["lines pasted in a comment", "a %%b‸c%% d\n", [paste("*x*\ny")], "a %%b*x*\nyc%% d\n"],
  ["code typed in a comment", "a %%b‸c%% d\n", [typeKeys(" `x` ")], "a %%b `x` c%% d\n"],
  ["bold in a comment", "a %%«b» c%% d\n", [run("bold")], "a %%b c%% d\n"],
  ["bold switched on in a comment", "a %%b‸%% d\n", [run("bold"), typeKeys("cc")], "a %%bcc%% d\n"],
  ["bold that reaches into a comment", "«a %%b» c%% d\n", [run("bold")], "**a** %%b c%% d\n"],
  ["bold around a comment", "«a %%b%% c»\n", [run("bold")], "**a %%b%% c**\n"],
  ["marks typed between two comments", "%%a%% ‸ %%b%%\n", [typeKeys("*c*")], "%%a%% *c* %%b%%\n"],
  ["a comment typed before bold and another", "a‸ **b** %%c%%\n", [typeKeys(" %%d%%")], "a %%d%% **b** %%c%%\n"],
  ["an escape beside a comment", "%%*a*%% b‸\n", [type(" *c* %%*d*%%")], "%%*a*%% b \\*c\\* %%*d*%%\n"],
  ["an escaped comment keeps its bold", "\\%%a **b‸c** d\\%%\n", [typeKeys("x")], "\\%%a **bxc** d\\%%\n"],
  ["marks typed in a long comment", "%%\n*a* b‸\nc\n%%\n", [typeKeys(" *x* <b>")], "%%\n*a* b *x* <b>\nc\n%%\n"],
  ["code typed in a long comment", "%%\na‸\nc\n%%\n", [typeKeys(" `x`")], "%%\na `x`\nc\n%%\n"],
  ["a new line in a comment", "%%\n*a*‸\nc\n%%\n", [press("Shift-Enter"), typeKeys("b")], "%%\n*a*\nb\nc\n%%\n"],
  ["marks typed in a shortcode", '{{< a\n  b="c‸"\n>}}\n', [typeKeys("*x* <b>")], '{{< a\n  b="c*x* <b>"\n>}}\n'],
  ["marks pasted at a shortcode's end", "{{< a\n  b=‸\n>}}\n", [paste("*x*")], "{{< a\n  b=*x*\n>}}\n"],
  ["marks typed in a long shortcode", '{{< a\n  b="c‸" >}}\n', [typeKeys("*x* <b>")], '{{< a\n  b="c*x* <b>" >}}\n'],
  [
    "the footnote command",
    "a‸ b[^1]\n\n[^1]: c\n",
    [run("footnote"), typeKeys("d")],
    "a[^2] b[^1]\n\n[^1]: c\n\n[^2]: d\n",
  ],
  [
    "a jump to a note and back",
    "a[^x]‸ b\n\n[^x]: c\n",
    [
      press("Alt-Enter"),
      type("d "),
      (it) => it.select(it.state.selection.$head.start()),
      press("Alt-Enter"),
      type("!"),
    ],
    "a[^x]! b\n\n[^x]: d c\n",
  ],
  ["bold beside CJK punctuation needs no entity", "«时间：»周五\n", [run("bold")], "**时间：**周五\n"],
  ["nor where bold is underscores", "__b__\n\n«时间：»周五\n", [run("bold")], "__b__\n\n**时间：**周五\n"],
  ["nor does italic", "_b_\n\n«时间：»周五\n", [run("italic")], "_b_\n\n*时间：*周五\n"],
  ["equal signs that are no highlight", "‸", [type("a ==b== c = d")], "a \\==b\\== c = d\n"],
  [
    "a header and Enter make a table",
    "‸",
    [typeKeys("| a | **b** |"), enter, typeKeys("c")],
    "| a | **b** |\n| --- | --- |\n| c |  |\n",
  ],
  ["the details command", "a‸\n", [run("details"), type("b")], "<details>\n<summary>b</summary>\n\na\n\n</details>\n"],
  [
    "front matter is added",
    "a‸\r\n",
    [run("frontMatter"), setFrontMatter("b: 1\nc: 2")],
    "---\r\nb: 1\r\nc: 2\r\n---\r\n\r\na\r\n",
  ],
  [
    "a letter before a formula's dollars",
    "$‸$\na\n$$\n\nb\n\n$$\nc\n$$\n",
    [(it) => it.select(1), type("q")],
    "q$$\na\n$$\n\nb\n\n$$\nc\n$$\n",
  ],
  ["an item moves up", "* a\n*   __b__‸\n    c\n* d\n", [press("Alt-ArrowUp")], "*   __b__\n    c\n* a\n* d\n"],
  [
    "an item moves down with its own",
    "- _a_‸\n  + x\n\n- __b__\n\n- c\n",
    [press("Alt-ArrowDown")],
    "- __b__\n\n- _a_\n  + x\n\n- c\n",
  ],
  ["a nested item moves", "- a\n  - [x] b\n  - [ ] c‸\n", [press("Alt-ArrowUp")], "- a\n  - [ ] c\n  - [x] b\n"],
  ["numbers stay in order", "1. a\n2. b\n3. _c_‸\n", [press("Alt-ArrowUp")], "1. a\n2. _c_\n3. b\n"],
  ["the first number stays", "3) a‸\n4) b\n5) c\n", [press("Alt-ArrowDown")], "3) b\n4) a\n5) c\n"],
  ["the first item takes its list along", "p\n\n- a‸\n- b\n", [press("Alt-ArrowUp")], "- a\n- b\n\np\n"],
  ["front matter is changed", "\ufeff--- \na: 1\n...\nb‸\n", [setFrontMatter("a: 2")], "\ufeff--- \na: 2\n...\nb\n"],
  ["front matter is removed", "---\na: 1\n---\n\nb‸\n", [setFrontMatter(null)], "b\n"],
  ["front matter is pasted", "‸", [paste("---\na:  1\n---\n\n* b\n")], "---\na:  1\n---\n\n* b\n"],
]);

test("formulas are told from prices, brackets and code", () => {
  const formulas = (text: string) => {
    const found: string[] = [];
    parse(text).root.node.descendants((node) => {
      if (node.type.name === "mathBlock" || node.marks.some(({ type }) => type.name === "math"))
        found.push(node.textContent);
    });
    return found;
  };
  for (const text of [
    "$5 and $10",
    "$ a$",
    "$a $",
    "$a$1",
    r`\$a\$`,
    r`see \[1\]`,
    r`\[1\]`,
    "`$a$`",
    "$5 or `b$`",
    "$$\na",
    "$$a\n\nb$$",
  ])
    assert.deepEqual(formulas(text), [], text);
  for (const text of ["$a$", r`$\$$`, "$$a$$", "$$\na\n\nb\n$$", r`\(a\)`, r`\[a^2\]`, "\\[\na\n\\]"])
    assert.deepEqual(formulas(text), [text]);
  assert.deepEqual(formulas("a $$b$$ c\n$$\nd\n$$\ne"), ["$$b$$", "$$\nd\n$$"]);
});

test("a formula that is typed is one at once, and no longer when it loses its dollar", () => {
  const session = new Session("").keys("$a$");
  assert.equal(session.state.doc.toString(), 'doc(paragraph(math("$a$")))');
  assert.equal(session.apply((tr) => tr.delete(3, 4)).state.doc.toString(), 'doc(paragraph("$a"))');
});

test("a changed property changes only its own bytes, and is quoted only if it has to be", () => {
  const text = "a:   one  # note\nb: 'it''s'\nc: [x, y]\nd:\ne: |\n  long\nf: 1";
  const properties = propertiesOf(yaml, text);
  assert.deepEqual(
    properties.map(({ value }) => value),
    ["one", "it's", "[x, y]", "", "long\n", "1"],
  );
  const changed = (index: number, value: string) => properties[index]!.set!(value);
  assert.equal(changed(0, "two"), text.replace("one", "two"));
  assert.equal(changed(0, "two: #3"), text.replace("one", '"two: #3"'));
  assert.equal(changed(1, "'tis"), text.replace("'it''s'", "'''tis'"));
  assert.equal(changed(2, "[x]"), text.replace("[x, y]", "[x]"));
  assert.equal(changed(3, "new"), text.replace("d:", "d: new"));
  assert.equal(changed(5, "2"), text.replace("1", "2"));
  assert.equal(properties[4]!.set, undefined);
  assert.throws(() => propertiesOf(yaml, "a: [b"));
});
