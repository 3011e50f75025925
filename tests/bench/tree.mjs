// 10,000 linked notes of 5 KB in 500 directories, included where they lie.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { installPrograms, RIPGREP } from "../../hosts/scripts/programs.ts";
import { answers, Project, sleep } from "../support/index.mjs";
import { closeFloor, files, floor } from "./bare-route.mjs";
import { longestHold, memoryAtRest, REST_MS, unread } from "./load.mjs";
import { edited, text, withPortal } from "./setting.mjs";
import { compare, heading, row } from "./table.mjs";

const NOTES = 10_000;
const PER_DIRECTORY = 20;
const RARE_WORD = "quillwort";
const HUB = "hub.md";

function pathOf(note) {
  const directory = Math.floor(note / PER_DIRECTORY);
  return `area-${directory % 20}/topic-${directory}/note-${note}.md`;
}

/** Each note links to its two successors, and each directory's first one to the hub. */
function noteText(note, count, salt) {
  const next = path.relative(path.dirname(pathOf(note)), pathOf((note + 1) % count));
  const hub = note % PER_DIRECTORY === 0 ? ` Back to [the hub](../../${HUB}).` : "";
  const rare = note % 4000 === 7 ? ` A ${RARE_WORD} grows here.` : "";
  const opening = `# Note ${note}\n\nSee [the next](${next}) and [[note-${(note + 2) % count}]].${hub}${rare}`;
  return text(4900, note * 107 + salt).replace("# Notes", opening);
}

let trees = 0;

/** A new folder of `count` files, the hub among them. No two folders' are the same. */
function plant(portal, count) {
  const site = new Project(portal, `tree-${trees++}`);
  fs.writeFileSync(path.join(site.path, HUB), "# Hub\n");
  for (let note = 0; note < count - 1; note++) {
    const file = path.join(site.path, pathOf(note));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, noteText(note, count - 1, trees));
  }
  return site;
}

/** Lists every directory through `portal.files`, and calls `each` for every file. */
function walk(directory, each) {
  for (const { name, type } of files.list(directory, "").entries) {
    if (type === "dir") walk(path.join(directory, name), each);
    else each?.(directory, name);
  }
}

installPrograms([RIPGREP]);

await withPortal(
  async (portal) => {
    const listRoute = "/folders?all=1";
    const list = () => portal.request("GET", listRoute);
    const include = (site) => answers(portal.request("PUT", `/folders/${site.id}/include`, { paths: [""] }), 200);
    const findRoute = (site) => `/find?q=${RARE_WORD}&folder=${site.id}`;

    /** The documents by their paths, once all `count` are listed. */
    async function listed(site, count) {
      for (const until = Date.now() + 300_000; Date.now() < until;) {
        const { folders } = await answers(list(), 200);
        const documents = folders.find(({ id }) => id === site.id)?.documents ?? [];
        if (documents.length === count) return new Map(documents.map(({ id, path }) => [path, site.doc(id)]));
      }
      assert.fail("the notes were not all listed");
    }

    await portal.stop();
    const memoryBefore = await memoryAtRest();
    await portal.start();
    // The first request of a process holds it for some 30 ms, in Node and Express alone.
    await floor(() => ({}), {});
    const large = plant(portal, NOTES);

    heading("Holding the event loop, among 10,000 notes", "ms", "a call, ms", "beyond");
    async function holds(name, job) {
      const [held, call] = await longestHold(portal.files, job);
      row(name, 25, held, call, held - call);
    }
    await holds("including them", () => include(large).then(() => unread(portal, "GET", listRoute)));
    const documents = await listed(large, NOTES);
    const hub = documents.get(HUB);
    let moves = 0;
    const moveHub = () => hub.ask("POST", "/move", { path: `area-${++moves % 2}/${HUB}` });
    await holds("list", () => unread(portal, "GET", listRoute));
    await holds("find", () => unread(portal, "GET", findRoute(large)));
    await holds("a move that repairs 500", () => answers(moveHub(), 200, { repaired: NOTES / PER_DIRECTORY }));

    heading("10,000 notes against the floor", "ms", "floor ms", "x floor");
    const { body } = await list();
    await compare("list again", 1.3, 5, { job: list, against: () => floor(() => (walk(large.path), body)) });

    const scratch = path.join(portal.workspaces, "floor");
    fs.mkdirSync(scratch);
    const linking = Array.from({ length: NOTES / PER_DIRECTORY }, (_, n) => noteText(n * PER_DIRECTORY, NOTES, 0));
    const writeAll = () => (linking.forEach((markdown, n) => files.write(scratch, `${n}.md`, markdown)), {});
    writeAll();
    await compare("a move that repairs 500", 1.5, 5, { job: moveHub, against: () => floor(writeAll) });

    heading("With a page open", "ms", "ripgrep, ms", "ratio");
    const page = await portal.stream("/folders/events");
    await page.next("documents");
    await answers(portal.request("GET", findRoute(large)), 200, { documents: [{}, {}, {}] });
    await compare("find a rare word", 0.5, 15, {
      job: () => portal.request("GET", findRoute(large)),
      against: () => promisify(execFile)("rg", ["--no-config", "-in", RARE_WORD, large.path]).then(() => []),
    });
    page.close();

    heading("One note among 10,000, and among 10", "10,000, ms", "10, ms", "ratio");
    const small = plant(portal, 10);
    await include(small);
    const [many, few] = [documents, await listed(small, 10)].map((all) => ({ doc: all.get(pathOf(5)), base: 1 }));
    const markdown = noteText(5, NOTES, 0);
    const jobs = {
      read: ({ doc }) => doc.ask("GET"),
      save: (side) => side.doc.save(edited(markdown, side.base), side.base++),
      backlinks: ({ doc }) => doc.ask("GET", "/links"),
    };
    await answers(jobs.backlinks(many), 200, { backlinks: [{}, {}] });
    for (const [name, job] of Object.entries(jobs))
      await compare(name, 1.3, 60, { job: () => job(many), against: () => job(few) });

    heading("Added to the portal, at rest", "added");
    await sleep(REST_MS);
    row("memory, MB", 100, (await memoryAtRest()) - memoryBefore);

    heading("Including 10,000 notes", "ms", "reading, ms", "ratio");
    const readAll = (site) => walk(site.path, (directory, name) => files.readBytes(directory, name, { direct: true }));
    await compare("until they are listed", 2.5, 3, {
      prepare: () => (portal.chats.clear(), plant(portal, NOTES)),
      job: (site) => include(site).then(() => listed(site, NOTES).then(() => [])),
      against: (site) => floor(() => (readAll(site), {})),
    });
  },
  { pollMs: 2000 },
);
closeFloor();
