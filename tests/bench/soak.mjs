// In a tree of notes, for --minutes: 20 writers, 100 streams, outside writes, moves, an MCP client and imports.
// Nothing is lost, and memory stays level.
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { connectAgent } from "../support/command.mjs";
import { answers, sleep } from "../support/index.mjs";
import { folderOf, memory, text, withPortal } from "./setting.mjs";
import { heading, median, options, row } from "./table.mjs";

const [WRITERS, STREAMS, DEAF_EVERY] = [20, 100, 5];
const [SAVE_PAUSE_MS, OUTSIDE_PAUSE_MS, SAMPLES] = [200, 100, 40];
const SLOW_PAUSE_MS = 2000;
const lastsMs = Number(options.minutes) * 60_000;
const digest = (markdown) => createHash("sha256").update(markdown).digest().readUIntBE(0, 6);

await withPortal(
  async (portal) => {
    const site = folderOf(portal, 0);
    const places = Array.from({ length: WRITERS }, (_, n) => `area-${n % 4}/note-${n}.md`);
    const note = (n) => `writer 0\n\nSee [the hub](../hub.md).\n\n${text(10_000, n * 700)}\noutside\n`;
    await site.include({ "hub.md": "# Hub\n", ...Object.fromEntries(places.map((place, n) => [place, note(n)])) });
    const [hub, ...docs] = await Promise.all(["hub.md", ...places].map((place) => site.at(place)));
    await answers(portal.request("PUT", "/socket", { on: true, origin: portal.url }), 200);
    const agent = await connectAgent(path.join(portal.root, "data"), site.path);
    const streams = [];
    for (let n = 0; n < STREAMS; n++) {
      const route = n < 10 ? "/folders/events" : `${docs[n % WRITERS].route}/events`;
      const [response] = await once(http.get(portal.url + route, { agent: false }), "response");
      streams.push(response.on("error", () => {}));
      if (n % DEAF_EVERY !== 0) response.resume();
    }

    const until = Date.now() + lastsMs;
    /** Rewrites the first line. Gives the digest of each acknowledged text, by revision. */
    async function write(doc) {
      const acknowledged = new Map();
      let { markdown, revision } = await doc.read();
      for (let n = 1; Date.now() < until; n++) {
        const sent = markdown.replace(/^.*/, `writer ${n}`);
        const saved = await answers(doc.save(sent, revision), 200);
        [markdown, revision] = [saved.markdown ?? sent, saved.revision];
        acknowledged.set(revision, markdown.startsWith(`writer ${n}\n`) && digest(markdown));
        await sleep(SAVE_PAUSE_MS);
      }
      return acknowledged;
    }
    /** Repeats a step until the end, and gives what each gave. */
    async function repeat(pauseMs, step) {
      const made = [];
      for (; Date.now() < until; await sleep(pauseMs)) made.push(await step(made.length));
      return made;
    }
    function appendOutside(n) {
      fs.appendFileSync(path.join(site.path, places[n % WRITERS]), `appended ${n}\n`);
      return `appended ${n}\n`;
    }
    async function moveHub(n) {
      await answers(hub.ask("POST", "/move", { path: `hubs/hub-${n}.md` }), 200);
      return `(../hubs/hub-${n}.md)`;
    }
    async function addToHub(n) {
      await agent.call("doc_edit", { id: hub.id, edits: [{ insert: "after", replacement: `Agent's line ${n}.` }] });
      return `Agent's line ${n}.`;
    }
    async function importWord(n) {
      const { bytes } = await docs[n % WRITERS].ask("GET", "/export?format=docx");
      return site.doc((await answers(site.ask("POST", `/documents/import?name=word-${n}.docx`, bytes), 201)).id);
    }
    async function sampleMemory() {
      const samples = [];
      while (samples.length < SAMPLES) samples.push(await sleep(lastsMs / SAMPLES).then(memory));
      return samples;
    }
    const [samples, lines, moves, agentLines, imports, ...written] = await Promise.all([
      sampleMemory(),
      repeat(OUTSIDE_PAUSE_MS, appendOutside),
      repeat(SLOW_PAUSE_MS, moveHub),
      repeat(SAVE_PAUSE_MS, addToHub),
      repeat(SLOW_PAUSE_MS, importWord),
      ...docs.map(write),
    ]);
    await agent.client.close();
    for (const stream of streams) stream.destroy();

    await portal.restart();
    let [saves, lostSaves, lostLines, lostLinks, lostImports] = [0, 0, 0, 0, 0];
    for (const [n, doc] of docs.entries()) {
      const { markdown } = await doc.read();
      lostLines += lines.filter((line, at) => at % WRITERS === n && !markdown.includes(line)).length;
      if (!markdown.includes(moves.at(-1))) lostLinks++;
      for (const [revision, wanted] of written[n]) {
        const { body } = await doc.ask("GET", `/revisions/${revision}`);
        saves++;
        if (digest(body.markdown ?? "") !== wanted) lostSaves++;
      }
    }
    for (const doc of imports) if (!/^writer \d+/.test((await doc.ask("GET")).body.markdown)) lostImports++;
    const { markdown: hubText } = await hub.read();
    heading(`After ${options.minutes} minutes`, "made", "lost");
    row("acknowledged saves", 0, saves, lostSaves);
    row("outside writes", 0, lines.length, lostLines);
    row("edits through MCP", 0, agentLines.length, agentLines.filter((line) => !hubText.includes(line)).length);
    row("moves, and links that they broke", 0, moves.length, lostLinks);
    row("imports from Word", 0, imports.length, lostImports);
    heading("Memory, by quarter of the run", "4th, MB", "2nd, MB", "ratio");
    const [second, fourth] = [1, 3].map((quarter) =>
      median(samples.slice((quarter * SAMPLES) / 4, ((quarter + 1) * SAMPLES) / 4)),
    );
    row("resident", 1.1, fourth, second, fourth / second);
  },
  { pollMs: 2000 },
);
