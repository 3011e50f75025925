// pi's own read, write and edit on a document. tests/pi runs them with real pi.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, like, mentions, omits, PLAN, setUp } from "../support/index.mjs";

test("the agent's own write cannot bury a change it has not seen, and is recorded as the agent's", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const input = { path: "documents/plan.md", content: PLAN.replace("nine", "ten") };
  const write = () => site.agent.native("write", input, () => fs.writeFileSync(site.file(doc.name), input.content));
  await site.agent.call("doc_read", { id: doc.id });
  await doc.rewrite(PLAN.replace("Monday", "Friday"));
  like(await write(), { blocked: true, reason: /Friday/ });

  await site.agent.call("doc_read", { id: doc.id });
  input.content = doc.text.replace("nine", "ten");
  like(await write(), { blocked: false });
  like((await doc.history())[0], { revision: 3, author: "agent", chat: site.chat.id });
});

test("pi's write is let through only once its reads have covered the whole text", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const path = "documents/plan.md";
  const read = (part) => site.agent.native("read", { path, ...part }, () => {});
  const write = () => site.agent.native("write", { path, content: PLAN }, () => {});
  await read();
  await doc.rewrite(`${PLAN}\nThe person's last words.\n`);
  await read({ limit: 3 });
  await read({ offset: 6 });
  like(await write(), { blocked: true, reason: /last words/ });
  await read({ offset: 4, limit: 2000 });
  like(await write(), { blocked: false });
});

test("pi's write on another chat's own document is blocked without showing it", async (t) => {
  const { portal, site } = await setUp(t);
  const chat = portal.addChat(site.path).id;
  const own = await answers(site.post({ title: "Own", markdown: "Private words.\n", scope: "chat", chat }), 201);
  const { blocked, reason } = await site.agent.native("write", { path: "documents/own.md", content: "x" }, () => {});
  assert.ok(blocked);
  omits(reason, own.id, "Private");
});

test("pi's own tools are not held up by a store that cannot be opened", async (t) => {
  const { portal, site } = await setUp(t);
  await site.make(PLAN);
  await portal.restart(() => {
    fs.rmSync(`${portal.dataDir}/${site.id}`, { recursive: true });
    fs.writeFileSync(`${portal.dataDir}/${site.id}`, "in the way");
  });
  for (const input of [{ path: "documents/plan.md", content: "x" }, { path: 7 }, {}]) {
    like(await site.agent.native("write", input, () => {}), { blocked: false });
  }
});

test("a since_revision that was cut short does not let pi's write through", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_read", { id: doc.id });
  await doc.rewrite(`${PLAN}\n${"A line that the person pasted in here.\n".repeat(1000)}LAST WORDS\n`);
  const { text } = await site.agent.call("doc_read", { id: doc.id, since_revision: 1 });
  const { blocked } = await site.agent.native("write", { path: "documents/plan.md", content: PLAN }, () => {});
  mentions(text, "Cut short", "-1009]");
  assert.equal(blocked, true);
});

test("pi's write is blocked on a file that pi's read cannot decode", async (t) => {
  const { site } = await setUp(t);
  site.put("old.md", Buffer.from("# Köln\n\nSchöne Grüße.\n", "latin1"));
  await site.find("old.md");
  const path = "documents/old.md";
  await site.agent.native("read", { path }, () => {});
  like(await site.agent.native("write", { path, content: `${site.text("old.md")}More.\n` }, () => {}), {
    blocked: true,
  });
});
