import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseChat, LAST_CHAT } from "../../web-client/src/features/comments/chat-choice.ts";
import { Drafts, NEW } from "../../web-client/src/features/comments/drafts.ts";
import { unmovedRange, passageAt } from "../../web-client/src/features/comments/passage.ts";
import { cardWidth, placeCard, stackMarkers } from "../../web-client/src/features/comments/layout.ts";
import { isQuestion, mentionsAgent } from "../../web-client/src/features/comments/status.ts";
import { setUp } from "../support/index.mjs";

function storage(entries = {}) {
  const kept = new Map(Object.entries(entries));
  return { get: (key) => kept.get(key) ?? null, set: kept.set.bind(kept), remove: kept.delete.bind(kept) };
}

test("only @agent as a name of its own asks", () => {
  for (const body of ["@agent", "Hi @Agent.", "(@AGENT)", "`see @agent`", "ü@agent"])
    assert.ok(mentionsAgent(body), body);
  for (const body of ["@agents", "me@agent", "`@agent`", "@agent.example", "@agent-x", "a/@agent", "@@agent"]) {
    assert.ok(!mentionsAgent(body), body);
  }
});

test("a kept passage is found again, but never on a look-alike", async (t) => {
  const text = "First we say yes. Later we say yes again.";
  const passage = passageAt(text, { start: 31, end: 34 });
  assert.deepEqual(unmovedRange(text, passage), { start: 31, end: 34 });
  const { site } = await setUp(t);
  for (const [changed, ranges] of [
    [`New. ${text}`, [{ start: 36, end: 39 }]],
    ["First we say yes.", []],
  ]) {
    assert.equal(unmovedRange(changed, passage), null);
    const doc = await site.make(changed);
    assert.deepEqual((await doc.ask("POST", "/locate", { ...passage, revision: 1 })).body, { ranges });
  }
  assert.equal(passageAt(`😀${"a".repeat(31)}b`, { start: 33, end: 34 }).prefix, "a".repeat(31));
});

test("a card stays inside the page and off its words", async () => {
  for (const width of [300, 500, 900, 1200, 2400]) {
    const view = { left: 0, right: width, top: 1000, bottom: 1800 };
    const textRight = Math.min(width - 16, width / 2 + 360);
    for (const top of [1010, 1400, 1770]) {
      for (const height of [120, 400, 3000]) {
        for (const right of [Math.max(100, textRight - 600), textRight]) {
          const around = { view, textRight, passage: { left: right - 80, right, top, bottom: top + 20 } };
          const card = await placeCard(around, height);
          const bottom = card.top + Math.min(height, card.maxHeight);
          const where = JSON.stringify({ around, height, card });
          assert.ok(card.left >= 0 && card.left + cardWidth(view, textRight) <= width, where);
          assert.ok(card.top >= view.top && bottom <= view.bottom, where);
          assert.ok(card.left >= right || card.top >= top + 20 || bottom <= top, where);
        }
      }
    }
  }
});

test("markers of one line stand under each other", () => {
  assert.deepEqual(
    stackMarkers(Object.entries({ a: 10, b: 10, c: 40, d: 200 })).map(([, top]) => top),
    [10, 36, 62, 200],
  );
});

test("the chat asked is the one beside, the one last seen, or one opened once", async () => {
  const ask = { chats: [{ id: "seen" }], agents: [], own: false, workspace: "/site" };
  const choose = (session, more) =>
    chooseChat({
      folder: "f",
      session,
      fetchAskable: async () => ask,
      open: async () => assert.fail("opened"),
      ...more,
    });
  assert.equal(await choose(storage({ [LAST_CHAT]: "seen" }), { beside: "here" }), "here");
  assert.equal(await choose(storage({ [LAST_CHAT]: "seen" })), "seen");

  const session = storage({ [LAST_CHAT]: "elsewhere" });
  const open = async () => `opened-${ask.chats.push({ id: "opened-2" })}`;
  assert.equal(await choose(session, { open, fetchAskable: async () => ({ ...ask, own: true }) }), undefined);
  assert.equal(await choose(session, { open }), "opened-2");
  assert.equal(await choose(session, { open }), "opened-2");
});

test("drafts come back from storage, and what is not a draft is passed over", () => {
  const session = storage();
  new Drafts(session, "key").set("thread", { text: "Half", busy: true });
  const again = new Drafts(session, "key");
  assert.equal(again.words("thread"), "Half");
  assert.ok(!again.get("thread").busy);
  again.drop("thread");
  assert.equal(session.get("key"), null);
  for (const key of ["{", "null", '{"new":null}', '{"new":{"text":"x","passage":7}}']) {
    assert.equal(new Drafts(storage({ key }), "key").words(NEW), "");
  }
});

test("a reply to a thread that is deleted meanwhile is kept as a new comment on its words", () => {
  const drafts = new Drafts(storage(), "key");
  const passage = { quote: "gate", prefix: "the ", suffix: ".", start: 4 };
  drafts.keepOnly([{ id: "thread", comments: [], ...passage }]);
  drafts.set("thread", { text: "Half" });
  drafts.keepOnly([]);
  assert.deepEqual([drafts.get(NEW), drafts.words("thread")], [{ text: "Half", passage }, ""]);
});

test("no unsent words go with a deleted thread: not after a reload, beside a new comment, or while that is sent", () => {
  const drafts = new Drafts(storage({ key: '{"one":{"text":"First"},"two":{"text":"Second"}}' }), "key");
  drafts.keepOnly([]);
  assert.equal(drafts.words(NEW), "First\n\nSecond");
  assert.equal(unmovedRange("Any text", drafts.get(NEW).passage), null);

  drafts.set("three", { text: "Third" });
  drafts.set(NEW, { busy: true });
  drafts.keepOnly([]);
  drafts.drop(NEW);
  drafts.keepOnly([]);
  assert.equal(drafts.words(NEW), "Third");
});

test("a question ends a sentence with its mark, and is not code, an address or a quotation", () => {
  const questions = [
    "May?",
    "Which one? I can do both.",
    "**Shall I?**",
    "Did you mean `a`?",
    "どちら？はい",
    "أي باب؟",
  ];
  for (const body of questions) assert.ok(isQuestion(body), body);
  for (const body of ["Done.", "See https://example.org/?q=1", "Use `a ? b : c` here", "> Which gate?\n\nNorth."]) {
    assert.ok(!isQuestion(body), body);
  }
});

test("a box is emptied when its words turn out to have arrived, but not for an older twin or after a change", () => {
  const thread = (...bodies) => [
    { id: "thread", comments: bodies.map((body, index) => ({ id: `${index}`, author: "user", body })) },
  ];
  const drafts = new Drafts(storage(), "key");
  drafts.set("thread", { text: "Yes" });
  const key = drafts.tryToSend("thread", thread("Yes"));
  drafts.dropArrived(thread("Yes"));
  assert.deepEqual([drafts.words("thread"), drafts.tryToSend("thread", thread("Yes"))], ["Yes", key]);

  drafts.set("thread", { text: "And another thing" });
  drafts.dropArrived(thread("Yes", "Yes"));
  assert.equal(drafts.words("thread"), "And another thing");
  assert.notEqual(drafts.tryToSend("thread", thread("Yes", "Yes")), key);
  drafts.dropArrived(thread("Yes", "Yes", "And another thing"));
  assert.equal(drafts.words("thread"), "");
});
