import assert from "node:assert/strict";
import test from "node:test";
import { answers, PLAN, setUp } from "../support/index.mjs";

/** `theirs` is saved first, then `mine` on the same base. `merged` is null for a conflict. */
async function merges(t, base, theirs, mine, merged) {
  const { site } = await setUp(t);
  const doc = await site.make(base);
  await doc.rewrite(theirs);
  await answers(doc.save(mine, 1), merged === null ? 409 : 200);
  assert.equal(doc.text, merged ?? theirs);
}

test("neighbouring list items merge", (t) =>
  merges(
    t,
    "- [ ] tent\n- [ ] stove\n",
    "- [x] tent\n- [ ] stove\n",
    "- [ ] tent\n- [x] stove\n",
    "- [x] tent\n- [x] stove\n",
  ));

test("two sentences of one paragraph merge, and two changes to one sentence do not", async (t) => {
  const base = "We meet on Monday. Bring four chairs.\n";
  await merges(
    t,
    base,
    base.replace("Monday", "Friday"),
    base.replace("four", "six"),
    "We meet on Friday. Bring six chairs.\n",
  );
  await merges(t, base, base.replace("Bring", "Never bring"), base.replace("chairs", "tables"), null);
});

test("an outside change of line breaks is no conflict", (t) =>
  merges(t, "one\n\ntwo\n", "one\r\n\r\ntwo\r\n", "one\n\nTWO\n", "one\r\n\r\nTWO\r\n"));

test("a large change on one side is no conflict with a small one elsewhere", (t) => {
  const base = `${Array.from({ length: 2000 }, (_, n) => (n === 1000 ? "Signed by nobody." : `Paragraph ${n} is a draft.`)).join("\n\n")}\n`;
  const theirs = base.replaceAll("a draft", "final");
  return merges(t, base, theirs, base.replace("nobody", "us"), theirs.replace("nobody", "us"));
});

test("a conflict comes in parts to choose from, and /merge gives the same without writing", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [mine, theirs] = [
    PLAN.replace("Monday", "Friday").replace("nine", "ten"),
    PLAN.replace("Monday", "Sunday").replace("Plan", "Launch"),
  ];
  await doc.rewrite(theirs);
  const { parts } = await answers(doc.save(mine, 1), 409, { reason: "conflict", revision: 2, markdown: theirs });
  const choosing = (side) => parts.map((part) => part.text ?? part[side]).join("");
  assert.equal(choosing("mine"), mine.replace("Plan", "Launch"));
  assert.equal(choosing("theirs"), theirs.replace("nine", "ten"));
  await answers(portal.request("POST", "/merge", { base: PLAN, mine, theirs }), 200, { parts });
  await answers(portal.request("POST", "/merge", { base: PLAN, mine }), 400);
});
