// Arguments as models and providers really send them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, like, mentions, PLAN, setUp } from "../support/index.mjs";

const EMPTY = { string: "", integer: 0, boolean: false };

/** `params`, with every other parameter of the tool filled in. */
function filled(schema, params, empty = (type) => EMPTY[type]) {
  return {
    ...Object.fromEntries(Object.entries(schema.properties).map(([name, { type }]) => [name, empty(type)])),
    ...params,
  };
}

for (const [what, empty] of [
  ["0 and empty values", undefined],
  ["null", () => null],
]) {
  test(`${what} in optional parameters count as not given, and an empty replacement deletes`, async (t) => {
    const { site } = await setUp(t);
    const doc = await site.make(PLAN);
    const call = (name, params) => site.agent.call(name, filled(site.agent.tools.get(name).parameters, params, empty));
    assert.deepEqual(await call("doc_read", { id: doc.id }), await site.agent.call("doc_read", { id: doc.id }));
    mentions((await call("doc_read", { id: doc.id, outline: true })).text, "heading");
    mentions((await call("doc_list", {})).text, doc.id);
    like((await call("doc_create", { title: "Menu" })).details, { scope: "project" });
    await call("doc_edit", doc.edits(1, [" at the harbour", ""]));
    assert.equal(doc.text, PLAN.replace(" at the harbour", ""));
  });
}

test("edits may come as a JSON string, or as one edit", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const edit = (revision, edits) => ({ id: doc.id, expected_revision: revision, edits });
  await site.agent.call("doc_edit", edit(1, JSON.stringify([{ quote: "Monday", replacement: "Friday" }])));
  await site.agent.call("doc_edit", edit(2, { quote: "nine", replacement: "ten" }));
  await site.agent.refuses("invalid", "doc_edit", edit(3, "[{"));
  assert.equal(doc.text, PLAN.replace("Monday", "Friday").replace("nine", "ten"));
});

test("every tool asks for strict sampling where the provider has it", async (t) => {
  const { site } = await setUp(t);
  for (const tool of site.agent.tools.values())
    assert.deepEqual(tool.constrainedSampling, { type: "json_schema", strict: "prefer" });
});

test("pi's own tools are followed to the file that any version of pi would take", async (t) => {
  const { site } = await setUp(t);
  for (const [tool, name, written] of [
    ["write", "no\u00a0break.md", "no\u00a0break.md"],
    ["write", "plain space.md", "plain\u00a0space.md"],
    ["edit", "cafe\u0301.md", "caf\u00e9.md"],
    ["edit", "Ann\u2019s.md", "Ann's.md"],
    ["edit", "l\u2019e\u0301te\u0301.md", "l'\u00e9t\u00e9.md"],
  ]) {
    site.put(name, PLAN);
    const doc = await site.find(name);
    const path = `documents/${written}`;
    await site.agent.call("doc_read", { id: doc.id });
    await site.agent.native(tool, { path }, () => fs.appendFileSync(site.file(name), "More.\n"));
    like((await doc.history())[0], { revision: 2, author: "agent" }, name);
    await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
    like(await site.agent.native(tool, { path }, () => {}), { blocked: true }, name);
  }
});
