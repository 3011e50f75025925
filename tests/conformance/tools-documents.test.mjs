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

test("doc_list searches the text", async (t) => {
  const { site } = await setUp(t);
  const [plan, other] = [await site.make(PLAN), await site.make("# Other\n", "other.md")];
  const { text } = await site.agent.call("doc_list", { query: "HARBOUR" });
  mentions(text, plan.id, "at the harbour");
  omits(text, other.id);
});

test("offset pages a long list, and every document is on one page", async (t) => {
  const { site } = await setUp(t);
  for (let n = 0; n < 250; n++) site.put(`note-${n}.md`, `# Note ${n}\n`);
  const ids = [];
  while (ids.length < 250) {
    const { text, details } = await site.agent.call("doc_list", { offset: ids.length });
    assert.ok(details.documents.length > 0);
    ids.push(...details.documents.map(({ id }) => id));
    if (ids.length < 250) mentions(text, "offset");
  }
  assert.equal(new Set(ids).size, 250);
  mentions((await site.agent.call("doc_list", { offset: 250 })).text, "250 documents, so none");
});

test("a document can be named by its file", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  for (const id of ["plan.md", "documents/plan.md", "./documents/plan.md", site.file("plan.md")])
    like(await site.agent.call("doc_read", { id }), { details: { id: doc.id } });
  await site.agent.call("doc_comment", { id: "plan.md", quote: "Monday", comment: "Sure?" });
  for (const id of ["other.md", "../plan.md", "/documents/plan.md"])
    await site.agent.refuses("not_found", "doc_read", { id });
});
