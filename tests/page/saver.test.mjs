// The saving state machine against the real server half, with things happening while its requests are under way.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { createApi } from "../../web-client/src/api/routes.ts";
import { draftsOf } from "../../web-client/src/session/saving/drafts.ts";
import { openSaver } from "../../web-client/src/session/saving/openSaver.ts";
import { eventually, PLAN, setUp } from "../support/index.mjs";
import { Random } from "../support/random.ts";

/** A page without a browser. `page.meanwhile(method)` runs after the server has acted and before the page hears of it. */
async function openPage(t, doc, kept = new Map()) {
  const page = { kept, news: [], meanwhile() {}, offline: false, composing: false };
  async function json(route, { method = "GET", body }) {
    if (page.offline) throw { status: 0, message: "offline" };
    const reply = await doc.project.portal.request(method, route, body && JSON.parse(body));
    await page.meanwhile(method);
    if (reply.status >= 400) throw { status: reply.status, body: reply.body, message: reply.body.error };
    return reply.body;
  }
  const api = createApi({ api: { url: (route) => route, json } });
  const storage = {
    get: (key) => kept.get(key),
    set: (key, value) => kept.set(key, value),
    backUp: (key, value) => kept.set(key, value),
    remove: (key) => kept.delete(key),
  };
  const saver = await openSaver(
    api,
    { folder: doc.project.id, id: doc.id },
    draftsOf(storage, { folder: doc.project.id, id: doc.id }),
  );
  page.text = saver.text();
  saver.attach({ text: () => page.text, show: (text) => (page.text = text), composing: () => page.composing });
  saver.notices.on((news) => page.news.push(news));
  t.after(() => {
    page.offline = true;
    saver.close();
  });
  return Object.assign(page, {
    saver,
    state: () => saver.snapshot().status,
    type(words, replacement) {
      assert.ok(page.text.includes(words), words);
      page.text = page.text.replace(words, replacement);
      saver.typed();
    },
    once(action) {
      page.meanwhile = () => {
        page.meanwhile = () => {};
        return action();
      };
    },
  });
}

async function opened(t, markdown = PLAN) {
  const doc = await (await setUp(t)).site.make(markdown);
  return { doc, page: await openPage(t, doc) };
}

const change = (doc, words, replacement) => doc.rewrite(doc.text.replace(words, replacement));

test("typing and taking it back makes no revision", async (t) => {
  const { doc, page } = await opened(t);
  page.type("Monday", "Friday");
  page.type("Friday", "Monday");
  assert.equal((await page.saver.flush()).revision, 1);
  assert.equal((await doc.read()).revision, 1);
  assert.equal(page.state(), "saved");
});

test("what is typed while a merged save is under way is kept on top, also in the line that changed", async (t) => {
  const { doc, page } = await opened(t, "First sentence here. Second sentence here.\n\nAnother paragraph.\n");
  await change(doc, "Second", "Later");
  page.type("Another", "One more");
  page.once(() => page.type("First", "Opening"));
  await page.saver.flush();
  assert.equal(page.text, "Opening sentence here. Later sentence here.\n\nOne more paragraph.\n");
  await page.saver.flush();
  assert.equal(doc.text, page.text);
});

test("typing into the very words that a save brings in is a conflict, and loses neither", async (t) => {
  const { doc, page } = await opened(t);
  await change(doc, "four", "six");
  page.type("Monday", "Friday");
  page.once(() => page.type("four", "five"));
  assert.equal(await page.saver.flush(), null);
  assert.equal(page.state(), "conflict");
  assert.match(page.text, /Friday[^]*five/);
  assert.match(doc.text, /Friday[^]*six/);
  await page.saver.resolve(() => "mine");
  await page.saver.flush();
  assert.match(doc.text, /Friday[^]*five/);
});

test("a save whose answer was lost is no conflict with the next one", async (t) => {
  const { doc, page } = await opened(t);
  page.type("Monday", "Tuesday");
  page.once(() => Promise.reject({ status: 0, message: "cut off" }));
  assert.equal(await page.saver.flush(), null);
  page.type("Tuesday", "Wednesday");
  assert.equal((await page.saver.flush()).revision, 3);
  assert.match(doc.text, /Wednesday/);
});

test("nor is it one when somebody else has written meanwhile, unless in the same words", async (t) => {
  for (const [old, now] of [
    ["four", "five"],
    ["Tuesday", "Sunday"],
  ]) {
    const { doc, page } = await opened(t);
    page.type("Monday", "Tuesday");
    page.once(() => Promise.reject({ status: 0, message: "cut off" }));
    assert.equal(await page.saver.flush(), null);
    await change(doc, old, now);
    page.type("Tuesday", "Wednesday");
    await page.saver.flush();
    if (old === "four") assert.equal(doc.text, PLAN.replace("Monday", "Wednesday").replace(old, now));
    else {
      assert.match(doc.text, /Sunday/);
      await page.saver.resolve(() => "mine");
      await page.saver.flush();
      assert.equal(doc.text, PLAN.replace("Monday", "Wednesday"));
    }
  }
});

test("unfinished letters are not saved when a revision is heard of, and the revision still comes in", async (t) => {
  const { doc, page } = await opened(t);
  page.composing = true;
  page.type("harbour", "harbour きょう");
  page.saver.announce((await change(doc, "nine", "ten")).revision, "agent");
  await eventually(() => assert.match(page.text, /きょう[^]*ten/));
  assert.doesNotMatch(doc.text, /きょう/);
  assert.deepEqual(page.news, [{ of: "change", author: "agent", revision: 2, merged: true }]);
});

test("a save asked for during a read that fails is still made", async (t) => {
  const { doc, page } = await opened(t);
  page.type("Monday", "Friday");
  page.once(() => Promise.reject({ status: 0, message: "cut off" }));
  void page.saver.check();
  assert.notEqual(await page.saver.flush(), null);
  assert.match(doc.text, /Friday/);
});

test("a file that is gone is made again only when asked, also with nothing typed", async (t) => {
  const { doc, page } = await opened(t);
  fs.rmSync(doc.project.file(doc.name));
  page.type("Monday", "Friday");
  assert.equal(await page.saver.flush(), null);
  assert.deepEqual([page.saver.snapshot().gone, doc.project.names()], [true, []]);
  page.saver.discard();
  page.saver.recreate();
  await page.saver.flush();
  assert.deepEqual([page.saver.snapshot().gone, doc.text, page.news], [false, PLAN, [{ of: "recreation" }]]);
});

test("a draft is merged with what happened since, and dropped once it is saved", async (t) => {
  const { doc, page } = await opened(t);
  page.offline = true;
  page.type("Monday", "Friday");
  await page.saver.flush();
  assert.equal(page.saver.wouldLose(), true);
  await change(doc, "nine", "ten");
  const again = await openPage(t, doc, new Map(page.kept));
  await again.saver.flush();
  assert.equal(doc.text, PLAN.replace("Monday", "Friday").replace("nine", "ten"));
  assert.equal(again.text, doc.text);
  assert.equal(again.kept.size, 0);
});

test("a draft that is no draft is passed over, and one from a lost history is a conflict", async (t) => {
  const { doc } = await opened(t);
  const key = `pithagoras-docs/draft/${doc.project.id}/${doc.id}`;
  for (const junk of ["{", "null", '{"markdown":1,"base":1}'])
    assert.equal((await openPage(t, doc, new Map([[key, junk]]))).text, PLAN);
  const page = await openPage(t, doc, new Map([[key, '{"markdown":"Mine\\n","base":7}']]));
  await page.saver.flush();
  assert.equal(page.state(), "conflict");
  page.saver.keepMine();
  await page.saver.flush();
  assert.equal(doc.text, "Mine\n");
});

test("three pages typing in neighbouring lines, in any order of requests, lose no letter", async (t) => {
  const { site } = await setUp(t);
  for (let seed = 1; seed <= 5; seed++) {
    const random = new Random(seed);
    const doc = await site.make("- a:.\n- b:.\n- c:.\n");
    const pages = await Promise.all([0, 1, 2].map(() => openPage(t, doc)));
    const typed = ["a:", "b:", "c:"];
    const key = (index) => pages[index].type(`${typed[index]}.`, `${(typed[index] += "xyz "[random.below(4)])}.`);
    pages.forEach((page, index) => (page.meanwhile = () => random.below(3) === 0 && key(index)));
    for (let step = 0; step < 40; step++) {
      const index = random.below(3);
      key(index);
      const request = random.below(3) ? pages[index].saver.flush() : pages[index].saver.check();
      if (random.below(2)) await request;
    }
    for (const page of pages) page.meanwhile = () => {};
    for (const page of pages) await page.saver.flush();
    for (const page of pages) await page.saver.check();
    const wanted = typed.map((line) => `- ${line}.\n`).join("");
    assert.deepEqual([doc.text, ...pages.map((page) => page.text)], Array(4).fill(wanted), `seed ${seed}`);
  }
});

test("a line that both sides added during a save is there once", async (t) => {
  const { doc, page } = await opened(t, "Top\n\n- tent\n- rope\n\nEnd\n");
  await doc.rewrite("Top\n\n- tent\n- lamp\n- rope\n\nThe end\n");
  page.type("Top", "Packing");
  page.once(() => page.type("- rope", "- lamp\n- rope"));
  await page.saver.flush();
  assert.equal(page.text, "Packing\n\n- tent\n- lamp\n- rope\n\nThe end\n");
});

test("typing that is taken back during a save that fails leaves no draft", async (t) => {
  const { page } = await opened(t);
  page.offline = true;
  page.type("Monday", "Montday");
  await page.saver.flush();
  assert.equal(page.kept.size, 1);
  void page.saver.flush();
  page.type("Montday", "Monday");
  page.saver.saveBeforeLeaving();
  assert.equal(page.kept.size, 0);
});
