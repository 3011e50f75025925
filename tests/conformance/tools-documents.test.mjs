import assert from "node:assert/strict";
import test from "node:test";
import { ID, like, mentions, NOBODY, omits, PLAN, SECRETS, setUp, TEXT } from "../support/index.mjs";

const PARAMETERS = {
  doc_list: { scope: "string" },
  doc_read: { id: "string", revision: "integer", from_line: "integer", char_offset: "integer", comments: "string" },
  doc_create: { title: "string", markdown: "string", scope: "string" },
  doc_edit: { id: "string", expected_revision: "integer", edits: "array", thread: "string", reply: "string" },
  doc_comment: { id: "string", quote: "string", comment: "string" },
  doc_reply: { id: "string", thread: "string", comment: "string" },
  doc_edit_comment: { id: "string", thread: "string", comment_id: "string", comment: "string" },
  doc_delete_comment: { id: "string", thread: "string", comment_id: "string" },
  doc_resolve: { id: "string", thread: "string", comment: "string" },
};

test("the nine tools are registered with their parameters, with the host executor only", async (t) => {
  const { site } = await setUp(t);
  for (const [name, types] of Object.entries(PARAMETERS)) {
    const properties = Object.fromEntries(Object.entries(types).map(([key, type]) => [key, { type }]));
    const mode = ["doc_list", "doc_read"].includes(name) ? {} : { executionMode: "sequential" };
    like(
      site.agent.tools.get(name),
      { label: TEXT, description: TEXT, promptSnippet: TEXT, parameters: { type: "object", properties }, ...mode },
      name,
    );
  }
  const contained = (await setUp(t, { executor: "container" })).site;
  await (await contained.make(PLAN)).read({ markdown: PLAN });
  assert.equal(contained.agent.tools.size, 0);
});

test("doc_create makes the agent's revision 1 and never replaces or numbers", async (t) => {
  const { site } = await setUp(t);
  const { text, details } = await site.agent.call("doc_create", { title: "Road Map", markdown: "Body.\n" });
  like(details, {
    action: "create",
    folder: site.id,
    id: ID,
    name: "road-map.md",
    path: "documents/road-map.md",
    title: "Road Map",
    revision: 1,
    scope: "project",
  });
  mentions(text, details.id);
  like(await site.doc(details.id).history(), [{ author: "agent", kind: "create" }]);
  await site.agent.refuses("exists", "doc_create", { title: "road map!" });
  await site.agent.refuses("invalid", "doc_create", { title: " " });
  for (const secret of SECRETS)
    await site.agent.refuses("secret", "doc_create", { title: "Keys", markdown: `Use ${secret} here.` });
  assert.deepEqual([site.names(), site.text("road-map.md")], [["road-map.md"], "# Road Map\n\nBody.\n"]);
});

test("doc_list shows the project's documents and the chat's own, with their counts", async (t) => {
  const { site } = await setUp(t);
  like((await site.agent.call("doc_list")).details, { action: "list", documents: [] });
  const doc = await site.make(PLAN);
  await doc.askAgent("Monday");
  await doc.comment("gate");
  const own = (await site.agent.call("doc_create", { title: "Aside", scope: "chat" })).details;
  const { text, details } = await site.agent.call("doc_list");
  like(details.documents, [
    { id: own.id, scope: "chat" },
    {
      id: doc.id,
      title: "Plan",
      path: "documents/plan.md",
      revision: 1,
      scope: "project",
      openThreads: 2,
      askingThreads: 1,
    },
  ]);
  mentions(text, own.id, doc.id, "Plan", "plan.md");
  like((await site.agent.call("doc_list", { scope: "chat" })).details.documents, [{ id: own.id }]);
  like((await site.agent.call("doc_list", { scope: "project" })).details.documents, [{ id: doc.id }]);
});

test("another chat's own document does not exist for any tool", async (t) => {
  const { portal, site } = await setUp(t);
  const routine = portal.agent(portal.addChat(site.path, { task: false }).id);
  const doc = site.doc(
    (await site.agent.call("doc_create", { title: "Own", markdown: PLAN, scope: "chat" })).details.id,
  );
  const thread = await doc.comment("Monday");
  const everything = {
    ...doc.edits(1, ["Monday", "Friday"]),
    quote: "gate",
    thread: thread.id,
    reply: "x",
    comment: "x",
    comment_id: thread.comments[0].id,
  };
  for (const name of Object.keys(PARAMETERS).filter((name) => PARAMETERS[name].id)) {
    await routine.refuses(
      "not_found",
      name,
      Object.fromEntries(Object.keys(PARAMETERS[name]).map((key) => [key, everything[key]])),
    );
  }
  like((await routine.call("doc_list")).details.documents, []);
  await site.agent.refuses("not_found", "doc_read", { id: NOBODY });
});

test("doc_read gives the text as it is, now or at an earlier revision", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite("# New\n\n*  odd   spacing\n\n\n");
  const now = await site.agent.call("doc_read", { id: doc.id });
  like(now.details, {
    action: "read",
    folder: site.id,
    id: doc.id,
    name: "plan.md",
    path: "documents/plan.md",
    title: "New",
    revision: 2,
    current: 2,
    scope: "project",
  });
  mentions(now.text, doc.text);
  const before = await site.agent.call("doc_read", { id: doc.id, revision: 1 });
  like(before.details, { title: "Plan", revision: 1, current: 2 });
  mentions(before.text, PLAN);
  await site.agent.refuses("not_found", "doc_read", { id: doc.id, revision: 3 });
  await site.agent.refuses("invalid", "doc_read", { id: doc.id, from_line: 99 });
});

test("doc_read gives a long document in parts that say where to read on", async (t) => {
  const { site } = await setUp(t);
  const lines = Array.from({ length: 1500 }, (_, i) => `<${i}> ${"word ".repeat(18)}`);
  const doc = await site.make(`${lines.join("\n")}\n`);
  const seen = [];
  for (let from = 1, parts = 0; from; parts++) {
    const { text } = await site.agent.call("doc_read", { id: doc.id, from_line: from });
    assert.ok(text.length < 65_000 && parts < 10);
    seen.push(...text.match(/^<\d+> .*$/gm));
    from = Number(/from_line\W+(\d+)/.exec(text)?.[1]);
  }
  assert.deepEqual(seen, lines);
});

test("doc_read puts the open threads after the text, or all, or none", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [open, closed] = [await doc.comment("Monday", "Which week?"), await doc.comment("gate", "Settled.")];
  await site.agent.call("doc_resolve", { id: doc.id, thread: closed.id });
  await site.agent.call("doc_reply", { id: doc.id, thread: open.id, comment: "The first." });
  const read = async (more) => (await site.agent.call("doc_read", { id: doc.id, ...more })).text;
  const after = (await read()).split(PLAN)[1];
  mentions(after, open.id, "Monday", "Which week?", "The first.", (await doc.thread(open)).comments[1].id);
  omits(after, closed.id);
  mentions(await read({ comments: "all" }), open.id, closed.id, "Settled.");
  omits(await read({ comments: "none" }), open.id, closed.id);
});
