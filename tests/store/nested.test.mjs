// A store with nested, included, moved and trashed documents, as git and the original see it, and rebuilt.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, PLAN, setUp } from "../support/index.mjs";
import { Store } from "./support/store.mjs";

const FILES = [
  "documents/top.md",
  "documents/sub/deep/a.md",
  "README.md",
  "docs/é b.markdown",
  "docs/old.md",
  "back.md",
];

test("such a store is sound to git, keeps the original's rules, and is rebuilt from its history", async (t) => {
  const { portal, site } = await setUp(t);
  const ask = (method, tail, body) => answers(portal.request(method, `/folders/${site.id}${tail}`, body), 200);
  const listed = async () => (await answers(portal.request("GET", "/folders?all=1"), 200)).folders[0].documents;
  for (const name of FILES) {
    fs.mkdirSync(path.dirname(path.join(site.path, name)), { recursive: true });
    fs.writeFileSync(path.join(site.path, name), `# ${name}\n`);
  }
  await ask("PUT", "/include", { paths: [""] });
  const docs = Object.fromEntries((await listed()).map(({ id, path }) => [path, site.doc(id)]));
  for (const name of FILES) await docs[name].rewrite(`${PLAN}\nIn ${name}.\n`);
  await answers(docs["documents/sub/deep/a.md"].ask("POST", "/move", { path: "docs/a.md" }), 200);
  await answers(docs["README.md"].ask("POST", "/move", { path: "documents/sub/readme.md" }), 200);
  for (const name of ["docs/old.md", "back.md"]) await answers(docs[name].ask("DELETE"), 200);
  await ask("POST", `/trash/${docs["back.md"].id}/restore`);

  async function state() {
    const documents = (await listed()).map(async ({ id, path, revision }) => {
      const doc = site.doc(id);
      const history = (await doc.history()).map(({ author, kind, renamedFrom }) => ({ author, kind, renamedFrom }));
      return { id, path, revision, history, first: (await answers(doc.ask("GET", "/revisions/1"), 200)).markdown };
    });
    const trash = (await ask("GET", "/trash")).documents.map(({ id, path }) => ({ id, path }));
    return { documents: await Promise.all(documents), trash };
  }
  const before = await state();
  const trashed = docs["docs/old.md"].id;
  assert.equal(before.documents.length, 5);
  assert.deepEqual(before.trash, [{ id: trashed, path: "docs/old.md" }]);

  const store = Store.of(site);
  await portal.restart(() => {
    store.fsck();
    assert.deepEqual(store.git(["ls-tree", "-rz", "--name-only", "main"]).split("\0").filter(Boolean), [
      ".project/back.md",
      ".project/docs/a.md",
      ".project/docs/é b.markdown",
      `.trash/${trashed}`,
      "sub/readme.md",
      "top.md",
    ]);
    // The original's rebuild would drop the comments of a document with that trailer.
    assert.doesNotMatch(store.git(["log", "--format=%B", "main"]), /^Deleted:/m);
    assert.deepEqual(store.sql("SELECT value FROM meta WHERE key = 'schema'"), [{ value: "1" }]);
    for (const end of ["", "-wal", "-shm"]) fs.rmSync(store.file(`docs.sqlite${end}`), { force: true });
  });
  assert.deepEqual(await state(), before);
  await ask("POST", `/trash/${trashed}/restore`);
  assert.equal(fs.readFileSync(path.join(site.path, "docs/old.md"), "utf8"), `${PLAN}\nIn docs/old.md.\n`);
  await portal.stop();
  store.fsck();
});
