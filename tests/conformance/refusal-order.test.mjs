// Which refusal comes when several could.
import fs from "node:fs";
import test from "node:test";
import { answers, PLAN, setUp } from "../support/index.mjs";

test("doc_edit names a stale revision first, and a missing quote before an overlap", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite(`${PLAN}\nMore.\n`);
  const stale = { ...doc.edits(1, ["Monday", "Friday"]), thread: "none", reply: "x".repeat(5000) };
  await site.agent.refuses("revision_mismatch", "doc_edit", stale);
  await site.agent.refuses("quote_not_found", "doc_edit", doc.edits(2, ["Monday", "x"], ["onday", "y"], ["zq", "z"]));
});

test("a thread's route checks the id, then the comment, and takes any chat", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const thread = await doc.comment("Monday");
  await answers(site.doc("none").ask("POST", "/threads", {}), 404);
  await answers(doc.on(thread, "POST", "/resolve", { body: " " }), 400, { code: "invalid" });
  await answers(doc.reply(thread, "@agent", { chat: 5 }), 201, { ping: { chat: null, state: "failed" } });
});

test("where documents is a link, a rename and the chat's list say so", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  fs.renameSync(site.dir, `${site.dir}-real`);
  fs.symlinkSync(`${site.dir}-real`, site.dir);
  await answers(doc.ask("POST", "/rename", { name: "other.md" }), 409, { reason: "folder_link" });
  await answers(portal.request("GET", `/chats/${site.chat.id}/documents`), 503, { reason: "folder_link" });
});
