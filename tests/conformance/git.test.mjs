import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

/** A project whose repository has `plan.md` on `main`, and with Sunday for Monday on `later`. */
async function repository(t) {
  const { portal, site } = await setUp(t);
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: site.path, env, stdio: "pipe" });
  const commit = (text) => {
    site.put("plan.md", text);
    git("add", ".");
    git("commit", "-m", "Change");
  };
  git("init", "-b", "main");
  commit(PLAN);
  git("checkout", "-b", "later");
  commit(PLAN.replace("Monday", "Sunday"));
  git("checkout", "main");
  const doc = await site.find("plan.md");
  /** The latest revision's `via`, and the changes that wait. */
  const state = async () => {
    const { changes } = await answers(doc.ask("GET", "/changes"), 200);
    return [(await doc.history())[0].via, ...changes.map(({ author, text }) => `${author}: ${text}`)];
  };
  return { portal, site, doc, env, git, commit, state };
}

test("what git brings in waits for no review, but an edit that was committed does", async (t) => {
  const { portal, site, doc, git, commit, state } = await repository(t);
  git("update-index", "--index-version", "4");
  git("checkout", "later");
  assert.deepEqual(await state(), ["git"]);
  commit(doc.text.replace("nine", "ten"));
  assert.deepEqual(await state(), [undefined, "external: ten"]);
  await answers(doc.ask("POST", "/changes/all/keep"), 200);

  for (const [command, word] of [
    ["merge", "six"],
    ["rebase", "two"],
  ]) {
    const text = doc.text;
    git("checkout", "-b", word);
    commit(`${text}\n${word}\n`);
    git("checkout", "later");
    git(command, word);
    assert.deepEqual(await state(), ["git"], command);
  }
  git("checkout", "-b", "new");
  commit(doc.text.replace("ten", "eleven"));
  assert.deepEqual(await state(), [undefined, "external: eleven"]);

  await portal.restart(() => fs.rmSync(path.join(portal.dataDir, site.id, "docs.sqlite")));
  like(await doc.history(), [{ via: undefined }, { via: "git" }, { via: "git" }, {}, { via: "git" }, {}]);
});

test("a merge is git's also when other work was committed since, and the files that it brings are not new", async (t) => {
  const { portal, site, env, git, state } = await repository(t);
  git("checkout", "later");
  site.put("more.md", "More.\n");
  git("add", ".");
  git("commit", "-m", "More");
  git("checkout", "main");
  git("merge", "later");
  const second = Number(/\d+/.exec(git("reflog", "-1", "--date=unix", "--format=%gd")));
  for (const name of ["plan.md", "more.md"]) fs.utimesSync(site.file(name), second + 0.9, second + 0.9);
  env.GIT_COMMITTER_DATE = `${second + 3600} +0000`;
  git("commit", "--allow-empty", "-m", "An hour later");
  site.put("own.md", "By hand.\n");
  assert.deepEqual(await state(), ["git"]);
  const marked = async () => (await site.listed()).filter((doc) => doc.new).map((doc) => doc.name);
  assert.deepEqual(await marked(), ["own.md"]);
  like(await (await site.find("more.md")).history(), [{ via: "git" }]);
  await portal.restart();
  assert.deepEqual(await marked(), ["own.md"]);
});

test("a text comes back from a stash or a branch with its changes, writers and comments", async (t) => {
  const { portal, site, doc, git, state } = await repository(t);
  await site.agent.call("doc_edit", doc.edits(1, ["nine", "ten"], ["Monday", "Monday, if dry"]));
  await doc.comment("dry");
  const before = await Promise.all([doc.ask("GET", "/changes"), doc.ask("GET", "/authors"), doc.threads()]);
  const isAsBefore = async () => {
    await answers(doc.ask("GET", "/changes"), 200, { changes: before[0].body.changes });
    await answers(doc.ask("GET", "/authors"), 200, { spans: before[1].body.spans });
    like(await doc.threads(), [{ quote: "dry", start: before[2][0].start }]);
  };
  git("stash");
  assert.deepEqual(await state(), ["git"]);
  like(await doc.threads(), [{ orphaned: true }]);
  await portal.restart();
  git("stash", "pop");
  await isAsBefore();

  git("commit", "-am", "Ten");
  git("checkout", "later");
  assert.deepEqual(await state(), ["git"]);
  await doc.threads();
  git("checkout", "main");
  await isAsBefore();

  await answers(doc.ask("POST", "/changes/all/keep"), 200);
  git("checkout", "later");
  await doc.read();
  git("checkout", "main");
  assert.deepEqual(await state(), ["git"]);
});

test("with a stale lock or a damaged index, a change is reviewed", async (t) => {
  const { site, git, state } = await repository(t);
  const [index, lock] = ["index", "index.lock"].map((name) => path.join(site.path, ".git", name));
  git("checkout", "later");
  fs.writeFileSync(lock, "");
  fs.utimesSync(lock, 1, 1);
  assert.deepEqual(await state(), [undefined, "external: Sunday"]);
  fs.rmSync(lock);
  fs.truncateSync(index, 50);
  site.put("plan.md", PLAN.replace("Monday", "Friday"));
  assert.deepEqual(await state(), [undefined, "external: Friday"]);
});
