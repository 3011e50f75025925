// `pithagoras-docs mcp`, with the official clients and by hand.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, eventually, like, MB, mentions, omits } from "../support/check.mjs";
import { Desk } from "../support/command.mjs";
import { PLAN, SECRETS } from "../support/texts.mjs";

const idIn = (text, after) => new RegExp(`${after}\\W+([0-9a-f]{16})`, "i").exec(text)[1];

for (const [version, older] of [
  ["2026-07-28", false],
  ["2025-11-25", true],
]) {
  test(`the client of ${version} calls all nine tools on a plain folder, under its name`, async (t) => {
    const desk = new Desk(t, { "plan.md": PLAN });
    const { client, call } = await desk.agent({ older, name: "Agent A" });
    if (!older) assert.equal(client.getNegotiatedProtocolVersion(), version);
    mentions(client.getInstructions(), "doc_edit");
    const { tools } = await client.listTools();
    const readOnly = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
    assert.deepEqual([tools.length, readOnly], [9, ["doc_list", "doc_read"]]);

    mentions(await call("doc_list"), "plan.md");
    const doc = await desk.notes.at("plan.md");
    const { id } = doc;
    mentions(await call("doc_read", { id }), "four volunteers");
    const edited = await call("doc_edit", doc.edits(1, ["four volunteers", "six volunteers"]));
    mentions(edited, `${desk.login.origin}/x/pithagoras-docs/documents?folder=${desk.notes.id}&doc=${id}`);
    omits(edited, desk.login.cookie.split("=")[1]);
    const made = idIn(await call("doc_create", { title: "Costs", markdown: "Little.\n" }), "id");

    await call("doc_comment", { id, quote: "six volunteers", comment: "Enough?" });
    const [{ id: thread }] = await doc.threads();
    await call("doc_reply", { id, thread, comment: "I mean for Monday." });
    const comment_id = (await doc.threads())[0].comments[1].id;
    await call("doc_edit_comment", { id, thread, comment_id, comment: "I mean for the stall." });
    like((await doc.threads())[0].comments[1], { body: "I mean for the stall." });
    await call("doc_delete_comment", { id, thread, comment_id });
    await call("doc_resolve", { id, thread });

    const its = { author: "agent", name: "Agent A", chat: undefined };
    like(await doc.threads(), [{ status: "resolved", comments: [its] }]);
    like(await doc.history(), [its, { author: "external" }]);
    like(await desk.notes.doc(made).history(), [its]);
    await answers(doc.ask("GET", "/changes"), 200, { changes: [{ name: "Agent A" }] });

    desk.notes.write("documents/costs.md", "Much.\n");
    mentions(await call("doc_read", { id }), "costs.md");
    omits(await call("doc_read", { id }), "costs.md");

    await assert.rejects(call("doc_edit", doc.edits(2, ["no such words", "x"])), /quote_not_found/);
    await assert.rejects(call("doc_edit", doc.edits(2, ["six volunteers", SECRETS[1]])), /secret/);
    await assert.rejects(call("doc_create", { title: "Mine", scope: "chat" }), /Leave scope out/);
    await assert.rejects(call("doc_list", { wait: 3601 }), /up to 3600/);
    await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
    await call("doc_edit", doc.edits(2, ["six volunteers", "ten volunteers"]));
    omits(doc.text, "ten volunteers");
  });
}

test("a broken or overlong message gets an error, the next one an answer, and the output is protocol alone", async (t) => {
  const desk = new Desk(t, { "plan.md": PLAN });
  const create = (markdown) => ({
    method: "tools/call",
    params: { name: "doc_create", arguments: { title: "A", markdown } },
  });
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "By hand", version: "1" } };
  const messages = [
    { id: 1, method: "initialize", params: hello },
    { id: 2, method: 7 },
    { id: 3, ...create("x".repeat(9 * MB)) },
    { ...create("x".repeat(9 * MB)), id: 4 },
    { id: 5, ...create("x".repeat(2 * MB)) },
    { id: 6, method: "tools/call", params: { name: "doc_nothing" } },
    { id: 7, method: "tools/call", params: { name: "doc_list" } },
  ];
  const server = desk.start(["mcp"]);
  server.child.stdin.write(
    `{"half\n\n${messages.map((it) => JSON.stringify({ jsonrpc: "2.0", ...it })).join("\r\n")}\n`,
  );
  await eventually(() => assert.equal(server.stdout.split("\n").length, 9));
  server.child.stdin.end();
  const { code, stdout } = await server.ended;
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  like(
    replies.sort((a, b) => (a.id ?? 0) - (b.id ?? 0)),
    [
      { error: { code: -32700 } },
      { result: { protocolVersion: "2025-11-25" } },
      { error: { code: -32600 } },
      { id: 3, error: { message: /at most 8 MB/ } },
      { id: 4, error: { message: /at most 8 MB/ } },
      { result: { isError: true } },
      { error: { code: -32602 } },
      { result: { content: [{ text: /^1 document/ }] } },
    ],
  );
  assert.deepEqual([code, fs.readdirSync(desk.notes.path)], [0, ["plan.md"]]);
});
