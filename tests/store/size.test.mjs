// What a long history costs on the disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, setUp } from "../support/index.mjs";
import { REPOSITORY } from "../support/package.mjs";
import { Random } from "../support/random.ts";
import { Store } from "./support/store.mjs";

/** 100 KB of the words of the licence in a scrambled order, which compresses no better than prose. */
function prose() {
  const words = fs.readFileSync(path.join(REPOSITORY, "LICENSE"), "utf8").match(/\w+/g);
  const random = new Random();
  let text = "# Notes\n\n";
  while (text.length < 100_000) text += random.pick(words) + (random.below(13) ? " " : ".\n\n");
  return text;
}

test("1000 saves of 100 KB leave a store under 3 MB that git accepts", async (t) => {
  const { portal, site } = await setUp(t);
  const first = prose();
  const doc = await site.make(first);
  let text = first;
  for (let base = 1; base <= 1000; base++) {
    const at = (base * 7919) % text.length;
    text = `${text.slice(0, at)} edit ${base} ${text.slice(at)}`;
    await answers(doc.save(text, base), 200);
  }
  await portal.stop();

  const store = Store.of(site);
  const bytes = store.files().reduce((sum, name) => sum + fs.statSync(store.file(name)).size, 0);
  t.diagnostic(`${bytes} bytes in ${store.files().length} files`);
  assert.ok(bytes < 3_000_000, `${bytes} bytes`);
  store.fsck();
  assert.equal(store.git(["show", "main~1000:plan.md"]), first.trimEnd());
});
