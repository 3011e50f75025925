import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, omits, PLAN, SECRETS, setUp, TEXT } from "../support/index.mjs";

test("the person's text with a secret is saved with a warning", async (t) => {
  const { site } = await setUp(t);
  const warned = { warning: TEXT, warningCode: "secret" };
  const doc = await site.make(PLAN);
  for (const [i, secret] of SECRETS.entries()) {
    await answers(doc.save(`Key: ${secret}\n`, i + 1), 200, warned);
    assert.equal(doc.text, `Key: ${secret}\n`);
  }
  const nearMisses = [...SECRETS.slice(1).map((secret) => secret.slice(0, -1)), `task-${"a".repeat(30)}`].join("\n");
  await answers(doc.save(nearMisses, SECRETS.length + 1), 200, { warningCode: undefined });
  await answers(site.post({ title: "New", markdown: SECRETS[1] }), 201, warned);
  await answers(site.upload("up.md", SECRETS[2]), 201, warned);
});

test("an edit may leave a secret that is there, but not add, complete or change one", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(`Old ${SECRETS[1]} key.\n\nNew ghp_HALF here.\n`);
  for (const edit of [
    ["here", SECRETS[5]],
    ["HALF", "z".repeat(30)],
    ["sk-a", "sk-b"],
  ])
    await site.agent.refuses("secret", "doc_edit", doc.edits(1, edit));
  like((await site.agent.call("doc_edit", doc.edits(1, ["here", "there"]))).details, { revision: 2 });
});

test("the agent cannot swap a private key's body or put a secret in a comment, and hyphenated words are none", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(`# Keys\n\n${SECRETS[0]}\nAAAABBBB\n-----END RSA PRIVATE KEY-----\n\nNotes.\n`);
  await site.agent.refuses("secret", "doc_edit", doc.edits(1, ["AAAABBBB", "CCCCDDDD"]));
  omits(
    await site.agent.refuses("secret", "doc_comment", { id: doc.id, quote: "Notes.", comment: `Use ${SECRETS[2]}` }),
    SECRETS[2],
  );
  await site.agent.call("doc_edit", doc.edits(1, ["Notes.", "See sk-learn-compatible-model-wrappers."]));
});

test("a secret in doc_create's title is refused also when the text has its own heading", async (t) => {
  const { site } = await setUp(t);
  await site.agent.refuses("secret", "doc_create", { title: SECRETS[4], markdown: "# Notes\n" });
});
