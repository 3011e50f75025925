// Faults that other editors and agent tools have had, played from fixtures/field-cases.json. The editor has its own.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { eventually, like, setUp } from "../support/index.mjs";

const CASES = JSON.parse(fs.readFileSync(new URL("../../fixtures/field-cases.json", import.meta.url), "utf8"));

const edit = (doc, { revision, edits, thread, reply }, threadId) =>
  doc.project.agent.call("doc_edit", {
    id: doc.id,
    expected_revision: revision,
    edits,
    thread: thread && threadId,
    reply,
  });

/** Cases whose steps are tool calls and saves on one document. Of `oneOf`, only the best outcome will do. */
async function editing(site, { input, action, expect }) {
  const doc = await site.make(input.markdown, input.file);
  let status, thread;
  async function holds(wanted) {
    await doc.read({ revision: wanted.revision, ...(wanted.markdown && { markdown: wanted.markdown }) });
    if (wanted.status) assert.equal(status, wanted.status);
    if (!wanted.passage) return;
    const { start, end } = await doc.thread({ id: thread });
    assert.equal(doc.text.slice(start, end), wanted.passage);
  }
  const steps = {
    doc_edit: (step) => edit(doc, step, thread),
    doc_comment: async ({ quote, body }) =>
      ({ thread } = (await site.agent.call("doc_comment", { id: doc.id, quote, comment: body })).details),
    "PUT the document": async ({ markdown, base }) => ({ status } = await doc.save(markdown, base)),
  };
  for (const step of action) {
    await steps[step.do](step);
    if (step.then) await holds(step.then);
  }
  await holds(expect.oneOf?.[0] ?? expect);
}

const OTHERS = {
  async "file-not-utf8"(site, { input, action, expect }) {
    const onDisk = (file) => fs.readFileSync(site.file(file), "base64");
    for (const { file, base64 } of input.files) site.put(file, Buffer.from(base64, "base64"));
    for (const { file, base64 } of input.files) {
      const doc = await site.find(file);
      const { markdown, readOnly } = await doc.read();
      assert.equal(markdown.replace(/^\uFEFF/, ""), input.text);
      assert.equal(onDisk(file), base64);
      await (readOnly ? assert.rejects(edit(doc, action[1]), /refused/) : edit(doc, action[1]));
      assert.equal(onDisk(file), expect.base64OneOf[file][readOnly ? 0 : 1]);
    }
  },

  async "file-saved-by-rename"(site, { input, action, expect }) {
    const doc = await site.make(input.markdown, input.file);
    const events = await doc.events();
    for (const step of action.slice(1)) {
      if (step.do.startsWith("rename")) fs.renameSync(site.file(input.file), site.file(`${input.file}~`));
      site.put(step.file, step.markdown);
      fs.renameSync(site.file(step.file), site.file(input.file));
      await eventually(() => like(events.all("revision").at(-1), { data: { revision: step.then.revisionEvent } }));
    }
    await doc.read({ revision: expect.revision, markdown: expect.markdown });
    like(
      await site.listed(),
      expect.listedFiles.map((name) => ({ name, id: doc.id })),
    );
    const outside = (await doc.history()).filter(({ author }) => author === "external");
    assert.deepEqual(outside.map(({ revision }) => revision).reverse(), expect.outsideChanges);
    assert.deepEqual(events.all("deleted"), []);
  },

  async "title-non-latin"(site, { action, expect }) {
    for (const { title, markdown } of action) await site.agent.call("doc_create", { title, markdown });
    const listed = await site.listed();
    assert.deepEqual(listed.map(({ title }) => title).sort(), expect.titlesInAnyOrder.toSorted());
    assert.equal(site.names().length, expect.distinctFileNames);
    for (const { name, title } of listed)
      assert.ok(site.text(name).endsWith(expect.eachDocumentEndsWith[title]), title);
  },
};

for (const found of CASES.filter(({ area }) => area !== "editor")) {
  test(found.id, async (t) => (OTHERS[found.id] ?? editing)((await setUp(t)).site, found));
}
