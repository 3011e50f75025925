// Seeded moves in a tree of linked notes, with kills between and in them. DOCS_TREE names a real tree to copy.
import markdownIt from "markdown-it";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { answers, like, LONG } from "../support/index.mjs";
import { Random } from "../support/random.ts";
import { isAcknowledged, KillablePortal, succeeds } from "./support/killable-portal.mjs";
import { Store } from "./support/store.mjs";

const MOVES = Number(process.env.DOCS_KILLS ?? (LONG ? 100 : 6));
const REAL_TREE = process.env.DOCS_TREE;
const markdown = markdownIt();
const random = new Random();

function generatedTree() {
  const notes = Array.from({ length: 16 }, (_, n) => `${["", "a/", "a/b/", "c d/"][n % 4]}note-${n}.md`);
  const picture = "a/images/dot.png";
  const texts = notes.map((note, n) => {
    const address = (to = random.pick(notes)) => encodeURI(path.relative(path.dirname(note), to));
    const wiki = () => path.basename(random.pick(notes), ".md");
    const lines = [
      `# Note ${n}`,
      `Number ${n} leads to [one](${address()}#top), [[${wiki()}|another]] and [a third][third].`,
      `![A dot](${address(picture)}) and \`[no link](${address()})\``,
      `[third]: ${address()} "Third"`,
    ];
    return [note, `${lines.join("\n\n")}\n`];
  });
  return [...texts, [picture, "not drawn here"]];
}

/** Every file's bytes by its path, apart from the temporary ones that a kill leaves for a minute. */
const filesIn = (folder) =>
  new Map(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => !name.endsWith(".tmp") && fs.statSync(path.join(folder, name)).isFile())
      .sort()
      .map((name) => [name, fs.readFileSync(path.join(folder, name), "latin1")]),
  );

async function idsByPath({ portal, id }) {
  const { folders } = await answers(portal.request("GET", "/folders?all=1"), 200);
  return new Map(folders.find((folder) => folder.id === id).documents.map((doc) => [doc.path, doc.id]));
}

/** Where a note's plain links and pictures lead by another parser's reading: an id, a file's hash, or nowhere. */
function resolvePlainLinks(note, files, ids) {
  const tokens = markdown.parse(Buffer.from(files.get(note), "latin1").toString(), {});
  return tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((address) => !/^([a-z]+:|#|\/\/|$)/i.test(address))
    .map((address) => {
      const given = decodeURIComponent(address.split(/[#?]/)[0]);
      const place = path.join(given.startsWith("/") ? "." : path.dirname(note), given);
      return ids.get(place) ?? (files.has(place) ? createHash("sha1").update(files.get(place)).digest("hex") : null);
    });
}

/** Where every link of every document leads, by the document's id. */
async function destinations(site) {
  const [ids, files] = [await idsByPath(site), filesIn(site.path)];
  assert.deepEqual(
    [...ids.keys()].sort(),
    [...files.keys()].filter((name) => name.endsWith(".md")),
  );
  const all = [...ids].map(async ([note, id]) => {
    const { links } = await answers(site.doc(id).ask("GET", "/links"), 200);
    const ours = links.map(({ target, broken }) => ({ target, broken }));
    return [id, { ours, plain: resolvePlainLinks(note, files, ids) }];
  });
  return Object.fromEntries(await Promise.all(all));
}

/** Without what moving there and back may change in an address: a `./`, the case, and the directory in a wiki link and its label. */
const withoutStyle = (text) =>
  text.replace(
    /\]\([^)\n]*|\]: +\S+|\[\[[^\]|\n]*|(?<=^|\n)\[[^\]|\n]*(?=[^\]\n]*\]: )|\b(?:src|href)="[^"]*/g,
    (address) =>
      address
        .toLowerCase()
        .replace(/(?<!\.)\.\//g, "")
        .replace(/^(\[+)[^#]*\//, "$1"),
  );

function chooseMove(ids, round) {
  const notes = [...ids.keys()];
  const note = random.pick(notes.filter((name) => round % 3 !== 2 || name.includes("/")));
  if (round % 3 === 2) return { from: path.dirname(note), to: `${random.pick(["", "deep/er/"])}directory-${round}` };
  const renamed = path.join(path.dirname(random.pick(notes)), `moved ${round}.md`);
  return { id: ids.get(note), from: note, to: random.pick([renamed, `new-${round}/${path.basename(note)}`]) };
}

const send = (site, { id, from, to }) =>
  id
    ? site.doc(id).ask("POST", "/move", { path: to })
    : site.portal.request("POST", `/folders/${site.id}/move`, { from, to });

/** The move is killed, and has to be whole or absent then. An absent one is made again. */
async function moveWithKill(site, move) {
  const { portal } = site;
  const before = filesIn(site.path);
  await portal.killAt(random.pick(["beforeChange", "duringWrite", "afterLink", "afterChange"]), random.below(3));
  const acknowledged = await isAcknowledged(send(site, move));
  await portal.kill();
  await portal.start();
  await idsByPath(site);
  if (!acknowledged && isDeepStrictEqual(filesIn(site.path), before)) await succeeds(send(site, move));
  const notes = [...(await idsByPath(site)).keys()];
  const isAt = (place) => notes.some((note) => note === place || note.startsWith(`${place}/`));
  assert.deepEqual([isAt(move.from), isAt(move.to)], [false, true], JSON.stringify(move));
  return acknowledged;
}

test(`${MOVES} killed moves keep every link and thread, and moving back gives the bytes back`, async (t) => {
  const portal = await KillablePortal.open(t);
  const { site } = portal;
  for (const [name, bytes] of REAL_TREE ? filesIn(REAL_TREE) : generatedTree()) {
    fs.mkdirSync(path.dirname(path.join(site.path, name)), { recursive: true });
    fs.writeFileSync(path.join(site.path, name), bytes, "latin1");
  }
  const original = filesIn(site.path);
  await answers(portal.request("PUT", `/folders/${site.id}/include`, { paths: [""] }), 200);
  const ids = await idsByPath(site);
  const threads = new Map();
  for (const id of ids.values()) {
    const word = /(?<=^#+ )[A-Za-z]+/m.exec((await site.doc(id).read()).markdown);
    if (word) threads.set(id, await site.doc(id).comment(word[0], "Stay with me.", { from: word.index }));
  }
  async function keepsThreads() {
    for (const [id, { id: thread, quote }] of threads)
      like(await site.doc(id).threads(), [{ id: thread, quote, orphaned: false }]);
  }
  const wanted = await destinations(site);
  assert.ok(Object.values(wanted).flatMap(({ plain }) => plain.filter(Boolean)).length > 10, "the tree has links");

  const made = [];
  let killedWithin = 0;
  for (let round = 0; round < MOVES; round++) {
    const move = chooseMove(await idsByPath(site), round);
    made.push(move);
    if (!(await moveWithKill(site, move))) killedWithin++;
    assert.deepEqual({ move, links: await destinations(site) }, { move, links: wanted });
  }
  await keepsThreads();
  assert.ok(killedWithin > 0);
  t.diagnostic(`${ids.size} documents, ${killedWithin} kills within a move`);

  for (const { id, from, to } of made.reverse()) await succeeds(send(site, { id, from: to, to: from }));
  const back = filesIn(site.path);
  assert.deepEqual([...back.keys()], [...original.keys()]);
  const comparable = REAL_TREE ? withoutStyle : (text) => text;
  for (const [name, bytes] of original) assert.equal(comparable(back.get(name)), comparable(bytes), name);
  assert.deepEqual(await destinations(site), wanted);

  // Outside moves, every other one while the portal is dead.
  for (let round = 0; round < MOVES; round++) {
    const before = await idsByPath(site);
    const { from, to } = chooseMove(before, MOVES * 3 + round);
    if (round % 2) await portal.kill();
    fs.mkdirSync(path.dirname(path.join(site.path, to)), { recursive: true });
    fs.renameSync(path.join(site.path, from), path.join(site.path, to));
    if (round % 2) await portal.start();
    const moved = (note) => (note === from || note.startsWith(`${from}/`) ? to + note.slice(from.length) : note);
    assert.deepEqual(await idsByPath(site), new Map([...before].map(([note, id]) => [moved(note), id])));
  }
  await keepsThreads();
  await portal.kill();
  Store.of(site).fsck();
});
