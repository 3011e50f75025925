import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

/** A thread on the first place of `quote` in `text`. */
const on = (text, quote, from = 0) => ({
  orphaned: false,
  quote,
  start: text.indexOf(quote, from),
  end: text.indexOf(quote, from) + quote.length,
});
const GONE = { orphaned: true, start: null, end: null };

/** Comments on `quote`, then saves each text and checks the thread after it. */
async function follows(t, text, quote, ...steps) {
  const { site } = await setUp(t);
  const doc = await site.make(text);
  const thread = await doc.comment(quote);
  for (const [next, wanted] of steps) {
    await doc.rewrite(next);
    like(await doc.thread(thread), wanted);
  }
}

test("offsets are UTF-16 units, and pick one of several equal places", async (t) => {
  const { site } = await setUp(t);
  const text = "\uFEFF# Größe 🎈\r\n\r\nYes. 日本語 🎈\r\n\r\nYes. Last\r\n";
  const doc = await site.make(text);
  const from = text.indexOf("日");
  like(await doc.comment("Yes.", "The second", { from }), on(text, "Yes.", from));
  await answers(doc.ask("POST", "/threads", { base: 1, quote: "🎈".slice(0, 1), body: "Half" }), 400, {
    code: "invalid",
  });
});

test("a passage takes in changes inside it, but not words put at its ends", (t) => {
  const inside = PLAN.replace("need four", "need about four");
  const replaced = inside.replace("four", "twelve");
  const around = replaced.replace("need", "really need").replace("volunteers", "volunteers today");
  return follows(
    t,
    PLAN,
    "need four volunteers",
    [inside, on(inside, "need about four volunteers")],
    [replaced, on(replaced, "need about twelve volunteers")],
    [around, on(around, "need about twelve volunteers")],
  );
});

test("a deleted passage keeps its words and is found again when it comes back", (t) =>
  follows(
    t,
    PLAN,
    "four volunteers",
    [
      PLAN.replace("We need four volunteers for the gate.\n\n", ""),
      { ...GONE, status: "open", quote: "four volunteers" },
    ],
    [PLAN, on(PLAN, "four volunteers")],
  ));

test("a comment on short words does not move to the same words elsewhere", (t) => {
  const text =
    "# Questions\n\nIs the roof sound? Yes.\n\nA paragraph between them.\n\nWill the bank lend money? Yes.\n";
  return follows(t, text, "Yes.", [text.replace("Is the roof sound? Yes.\n\n", ""), GONE]);
});

test("a sentence that stands once keeps its comment wherever it is moved", (t) => {
  const sentence = "The launch is on Monday at the harbour.";
  const moved = `${PLAN.replace(`${sentence}\n\n`, "")}\nDogs are welcome.\n\n${sentence}\n`;
  return follows(t, PLAN, sentence, [moved, on(moved, sentence)]);
});

const row = (n) => `| item ${n} | waiting for review | nobody |\n`;
const TABLE = `| What | State | Who |\n| - | - | - |\n${Array.from({ length: 400 }, (_, n) => row(n)).join("")}`;

test("a comment in a deleted table row does not jump to a like row", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(TABLE);
  const thread = await doc.comment("waiting for review", "Still?", { from: TABLE.indexOf(row(30)) });
  await doc.rewrite(TABLE.replace(row(30), ""));
  like(await doc.thread(thread), { orphaned: true });
});

test("a comment stays in its row when every line break changes", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(TABLE);
  const thread = await doc.comment("waiting for review", "Still?", { from: TABLE.indexOf(row(300)) });
  const windows = TABLE.replaceAll("\n", "\r\n");
  await doc.rewrite(windows);
  like(await doc.thread(thread), { start: windows.indexOf("waiting", windows.indexOf("item 300")) });
});

test("a passage without spaces follows a change of one character", async (t) => {
  const { site } = await setUp(t);
  const text = "# 计划\n\n我们需要十二名志愿者在门口帮忙。\n";
  const doc = await site.make(text);
  const thread = await doc.comment("十二名志愿者");
  await doc.rewrite(text.replace("十二", "十四"));
  like(await doc.thread(thread), { orphaned: false, quote: "十四名志愿者" });
});

test("a comment on a deleted row waits for that row, also through a restart, and takes no new one", async (t) => {
  const { portal, site } = await setUp(t);
  const head = "| Name | Where | Paid |\n|-|-|-|\n";
  const row = (name) => `| ${name} | Room 12, second floor, east wing of the hall | not paid |\n`;
  for (const written of [false, true]) {
    const doc = await site.make(head + row("Ben"), `${written}.md`);
    const thread = await doc.comment("not paid");
    await doc.rewrite(head);
    like(await doc.threads(), [{ orphaned: true }]);
    // A thread that changes is stored whole, and one that only moved when the store closes.
    if (written) await answers(doc.reply(thread, "Ask Ben."), 201);
    await portal.restart();
    await doc.rewrite(head + row("Dora"));
    like(await doc.threads(), [{ orphaned: true }]);
    await doc.rewrite(head + row("Dora") + row("Ben"));
    like(await doc.threads(), [{ orphaned: false, start: doc.text.lastIndexOf("not paid") }]);
  }
});
