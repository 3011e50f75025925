// A move while another program goes on writing to its files: no word is lost, and no link is broken.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, eventually, like, setUp } from "../support/index.mjs";
import { isAcknowledged, KillablePortal } from "./support/killable-portal.mjs";

const NOTES = ["a/one.md", "a/two.md", "b/three.md", "b/four.md"];
/** The link is on the last line, which an appended one touches. */
const note = (place, hub = "../hub.md") => `# ${place}\n\nSee [the hub](${hub}).\n`;
const append = (site, place, line) => fs.appendFileSync(path.join(site.path, place), line);
const exists = (site, place) => fs.existsSync(path.join(site.path, place));

async function plant(site) {
  await site.include({ "hub.md": "# Hub\n", ...Object.fromEntries(NOTES.map((place) => [place, note(place)])) });
  return site.at("hub.md");
}

/** Calls `outside` once for each file that the portal writes, while it writes it. Gives the list of them. */
function atFirstWrites({ portal, path: root }, outside) {
  const written = [];
  portal.duringWrite = (file) => {
    const place = path.relative(root, file);
    if (!written.includes(place)) outside(place);
    written.push(place);
  };
  return written;
}

test("files that change before their turn are repaired as they are, and the move does not start over", async (t) => {
  const { site } = await setUp(t);
  const hub = await plant(site);
  const added = Object.fromEntries(NOTES.map((place) => [place, ""]));
  const written = atFirstWrites(site, (current) => {
    for (const place of NOTES.filter((each) => each !== current)) {
      append(site, place, `While ${current} was written.\n`);
      added[place] += `While ${current} was written.\n`;
    }
  });
  await answers(hub.ask("POST", "/move", { path: "hubs/hub.md" }), 200, { repaired: 4 });
  assert.deepEqual(written.toSorted(), [...NOTES, "hubs/hub.md"].sort());
  for (const place of NOTES) {
    assert.equal(site.textAt(place), note(place, "../hubs/hub.md") + added[place]);
    const doc = await site.at(place);
    like(await doc.history(), [{ author: "external" }, { author: "user" }, { revision: 1 }]);
    await answers(doc.ask("GET", "/revisions/2"), 200, { markdown: note(place, "../hubs/hub.md") });
  }
});

test("a document that is written to while it moves takes those words along", async (t) => {
  const { site } = await setUp(t);
  await plant(site);
  const written = atFirstWrites(site, (place) => append(site, place.replace("deep/", ""), "Late.\n"));
  await answers(site.ask("POST", "/move", { from: "a", to: "deep/a" }), 200, { moved: 2 });
  assert.deepEqual(written, ["deep/a/one.md", "deep/a/one.md", "deep/a/two.md", "deep/a/two.md"]);
  for (const place of NOTES.slice(0, 2)) {
    assert.equal(site.textAt(`deep/${place}`), `${note(place, "../../hub.md")}Late.\n`);
    assert.ok(!exists(site, place));
  }
});

/** Calls `outside` with a file's path just before the portal removes it. */
function beforeRemovals({ files }, outside) {
  const { removeFile } = files;
  files.removeFile = (base, name, options) => (outside(path.join(base, name)), removeFile(base, name, options));
}

test("words written to a moving document just before its old file is removed go along", async (t) => {
  const { site, portal } = await setUp(t);
  await plant(site);
  const doc = await site.at("a/one.md");
  beforeRemovals(portal, (file) => fs.appendFileSync(file, "Late.\n"));
  await answers(doc.ask("POST", "/move", { path: "deep/a/one.md" }), 200);
  assert.equal(site.textAt("deep/a/one.md"), `${note("a/one.md", "../../hub.md")}Late.\n`);
  assert.ok(!exists(site, "a/one.md"));
  like(await doc.history(), [{ author: "external" }, { author: "user" }, { revision: 1 }]);
});

test("a program that has a moving document open writes on to the old file, and its words go along", async (t) => {
  const { site } = await setUp(t);
  const hub = await plant(site);
  const old = fs.openSync(path.join(site.path, "hub.md"), "a");
  t.after(() => fs.closeSync(old));
  await answers(hub.ask("POST", "/move", { path: "hubs/hub.md" }), 200, { repaired: 4 });
  fs.writeSync(old, "Late.\n");
  await eventually(() => assert.equal(site.textAt("hubs/hub.md"), "# Hub\nLate.\n"));
});

test("a move that fails takes its repairs out of files that have changed since", async (t) => {
  const { site } = await setUp(t);
  const hub = await plant(site);
  atFirstWrites(site, (place) => {
    if (place !== "hubs/hub.md") return;
    for (const each of NOTES) append(site, each, "Outside.\n");
    throw Object.assign(new Error("full"), { code: "ENOSPC" });
  });
  like((await hub.ask("POST", "/move", { path: "hubs/hub.md" })).body, { reason: "disk_full" });
  for (const place of NOTES) assert.equal(site.textAt(place), `${note(place)}Outside.\n`);
  assert.deepEqual([exists(site, "hub.md"), exists(site, "hubs/hub.md")], [true, false]);
});

test("a killed move is whole or absent, also in files that are written to while the portal is down", async (t) => {
  const portal = await KillablePortal.open(t);
  const { site } = portal;
  const hub = await plant(site);
  let added = "";
  // The four notes are written, then the hub, and then its old file is removed.
  for (const [changes, place] of [
    [2, "hub.md"],
    [4, "hub.md"],
    [6, "hubs/hub.md"],
  ]) {
    await portal.killAt("afterChange", changes - 1);
    assert.equal(await isAcknowledged(hub.ask("POST", "/move", { path: "hubs/hub.md" })), false);
    await portal.kill();
    for (const each of [...NOTES, place]) append(site, each, `After ${changes}.\n`);
    added += `After ${changes}.\n`;
    await portal.start();
    await hub.read({ path: place, markdown: `# Hub\n${added}` });
    for (const each of NOTES) assert.equal(site.textAt(each), note(each, `../${place}`) + added);
  }
});
