// Missing rights. Root has them all, so a run as root becomes an unprivileged user first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { withCleanUp } from "../support/clean-up.mjs";

const UNPRIVILEGED = 65534;

// That user may not be able to reach the checkout, so the package runs from a copy.
const built = process.env.DOCS_PACKAGE ?? fileURLToPath(new URL("../..", import.meta.url));
const copy = fs.mkdtempSync(path.join(os.tmpdir(), "docs-package-"));
for (const part of ["package.json", "dist"])
  fs.cpSync(path.join(built, part), path.join(copy, part), { recursive: true, dereference: true });
process.env.DOCS_PACKAGE = copy;
process.on("exit", () => fs.rmSync(copy, { recursive: true }));

const { answers, like, mentions, omits, PLAN, Project, setUp } = await import("../support/index.mjs");
const { problemOf, Store } = await import("./support/store.mjs");

if (process.getuid() === 0) {
  // One round as root loads what Express only loads when it needs it.
  await withCleanUp(async (t) => (await setUp(t)).site.make(PLAN));
  execFileSync("chown", ["-R", String(UNPRIVILEGED), copy]);
  process.setgroups([]);
  process.setgid(UNPRIVILEGED);
  process.setuid(UNPRIVILEGED);
}

/** Runs `work` with the modes of `file` changed, and gives the owner every right back. */
async function withMode(change, file, work) {
  execFileSync("chmod", [...change.split(" "), file]);
  try {
    await work();
  } finally {
    execFileSync("chmod", ["-R", "u+rwX", file]);
  }
}

async function withDocument(t, settings) {
  const { portal, site } = await setUp(t, settings);
  const doc = await site.make(PLAN);
  await doc.comment("harbour");
  return { portal, site, doc, neighbour: await new Project(portal, "other").make(PLAN) };
}

test("a documents folder that may not be read is a problem, not an empty folder", async (t) => {
  const { site, doc, neighbour } = await withDocument(t);
  await withMode("000", site.dir, async () => {
    like(await problemOf(site), { reason: "folder_unreadable", error: /permission/ });
    await answers(doc.ask("GET"), 403, { reason: "folder_unreadable" });
    await answers(doc.save("# Mine\n", 1), 403, { reason: "folder_unreadable" });
    mentions(await site.agent.refuses("\\w+", "doc_list"), "permission");
    await neighbour.rewrite("# Still working\n");
  });
  await doc.read({ revision: 1, markdown: PLAN });
});

test("a documents folder that may not be written in is read, and no change is half made", async (t) => {
  const { portal, site, doc } = await withDocument(t);
  await withMode("555", site.dir, async () => {
    const refused = { reason: "folder_unwritable" };
    await answers(doc.save("# Mine\n", 1), 403, refused);
    await answers(site.upload("new.md", PLAN), 403, refused);
    await answers(doc.ask("POST", "/rename", { name: "other.md" }), 403, refused);
    await answers(doc.ask("DELETE"), 403, refused);
    mentions(await site.agent.refuses("\\w+", "doc_create", { title: "New", markdown: "Text" }), "permission");
    await doc.read({ revision: 1, markdown: PLAN });
  });
  await portal.restart();
  like(await site.listed(), [{ name: "plan.md", revision: 1, openThreads: 1 }]);
  await answers(site.upload("new.md", PLAN), 201, { name: "new.md" });
});

test("a file that may not be read is not called gone, and is not written over by a save", async (t) => {
  const { site, doc } = await withDocument(t);
  await withMode("000", site.file(doc.name), async () => {
    await answers(doc.ask("GET"), 409, { reason: "unreadable" });
    await answers(doc.save("# Mine\n", 1), 409, { reason: "unreadable" });
  });
  await doc.read({ revision: 1, markdown: PLAN });
});

for (const running of [true, false]) {
  for (const [what, change, name] of [
    ["a store", "-R a-w", ""],
    ["a history", "-R a-w", "git"],
    ["a database", "a-w", "docs.sqlite"],
    ["a store that cannot even be entered", "000", ""],
  ]) {
    test(`${what} without rights, ${running ? "while in use" : "at the start"}, loses nothing`, async (t) => {
      const { portal, site, doc, neighbour } = await withDocument(t);
      const store = Store.of(site);
      if (!running) await portal.stop();
      await withMode(change, store.file(name), async () => {
        if (!running) await portal.start();
        const { body } = await doc.save(`${PLAN}\nMine.\n`, 1);
        like(body, { reason: "store_denied" });
        mentions(body.error, store.path, "chmod");
        omits(await site.agent.refuses("\\w+", "doc_create", { title: "New", markdown: "Text" }), store.path, "chmod");
        await neighbour.rewrite("# Still working\n");
      });
      execFileSync("chmod", ["-R", "u+rwX", store.path]);
      await answers(doc.save(`${PLAN}\nMine.\n`, 1), 200);
      await doc.read({ revision: 2, markdown: `${PLAN}\nMine.\n` });
      assert.equal((await doc.threads()).length, 1);
    });
  }
}

test("with the sandbox on, what the agent could not reach is neither read nor changed", async (t) => {
  const { site, doc } = await withDocument(t, { sandbox: true });
  fs.writeFileSync(site.file("private.md"), "# Private\n", { mode: 0o600 });
  omits(JSON.stringify((await site.portal.request("GET", "/folders")).body), "private.md");
  await withMode("755", site.dir, async () => {
    await doc.read({ markdown: PLAN });
    await answers(doc.ask("DELETE"), 409);
  });
  await withMode("700", site.dir, () => answers(doc.ask("GET"), 409, { code: "folder_closed" }));
  assert.equal(doc.text, PLAN);
});
