import assert from "node:assert/strict";
import { test } from "node:test";
import katex from "katex";
import { parse } from "../../web-client/src/markdown";
import { KATEX_OPTIONS, math, texOf } from "../../web-client/src/markdown/syntax/math";
import { paper, papers } from "../support/corpus";

test("at least 99.5% of the formulas of real papers are drawn", (t) => {
  const formulas: string[] = [];
  const missed: string[] = [];
  for (const { markdown } of [paper, ...(papers ?? [])])
    parse(markdown).root.node.descendants((node, _, parent) => {
      if (node.type.name === "mathBlock") formulas.push(node.textContent);
      else if (node.isTextblock) formulas.push(...math.drawOn(node).map(({ from, to }) => node.textBetween(from, to)));
      // TeX that was left as text is a formula that is not drawn.
      else if (node.isText && !parent!.type.spec.code && !node.marks.some(({ type }) => type.spec.code))
        missed.push(...(node.text!.match(/\$(?!\d)[^$]*\$?|\\[a-z]{2,}/g) ?? []));
    });
  const wrong = formulas.filter((source) => {
    const { tex, displayMode } = texOf(source);
    return katex
      .renderToString(tex, { ...KATEX_OPTIONS, displayMode, throwOnError: false })
      .match(/katex-error|#cc0000/);
  });
  const [failed, all] = [[...missed, ...wrong], formulas.length + missed.length];
  t.diagnostic(`${all - failed.length} of ${all} drawn`);
  assert.ok(all >= 9 && failed.length <= all * 0.005, failed.join("\n"));
});
