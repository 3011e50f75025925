// A `documents` with more entries than the portal lists.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { like, PLAN, setUp } from "../support/index.mjs";
import { problemOf } from "./support/store.mjs";

const MAKE_ROOM = {
  "a file is moved out": (site) => fs.rmSync(site.file("0.txt")),
  "it is gone": (site) => fs.rmSync(site.dir, { recursive: true }),
};
for (const [when, makeRoom] of Object.entries(MAKE_ROOM)) {
  test(`a crowded folder is among the list's problems, beside its documents, until ${when}`, async (t) => {
    const { site } = await setUp(t);
    const doc = await site.make(PLAN);
    for (let n = 0; n < 2000; n++) site.put(`${n}.txt`, "");
    like(await site.listed(), [{ id: doc.id }]);
    like(await problemOf(site), { error: /more entries than the portal lists/ });
    makeRoom(site);
    assert.equal(await problemOf(site), undefined);
  });
}
