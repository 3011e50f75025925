// 20 writers, 100 streams and outside writes, for --minutes: nothing is lost, and memory stays level.
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { answers, sleep } from "../support/index.mjs";
import { folderOf, memory, text, withPortal } from "./setting.mjs";
import { heading, median, options, row } from "./table.mjs";

const [WRITERS, STREAMS, DEAF_EVERY] = [20, 100, 5];
const [SAVE_PAUSE_MS, OUTSIDE_PAUSE_MS, SAMPLES] = [200, 100, 40];
const lastsMs = Number(options.minutes) * 60_000;
const digest = (markdown) => createHash("sha256").update(markdown).digest().readUIntBE(0, 6);

await withPortal(
  async (portal) => {
    const site = folderOf(portal, 0);
    const docs = [];
    for (let n = 0; n < WRITERS; n++) docs.push(await site.make(`writer 0\n\n${text(10_000, n * 700)}\noutside\n`));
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
    /** Appends to the files in turn, as a shell would. Gives the lines. */
    async function writeOutside() {
      const lines = [];
      while (Date.now() < until) {
        lines.push(`appended ${lines.length}\n`);
        fs.appendFileSync(site.file(docs[(lines.length - 1) % WRITERS].name), lines.at(-1));
        await sleep(OUTSIDE_PAUSE_MS);
      }
      return lines;
    }
    async function sampleMemory() {
      const samples = [];
      while (samples.length < SAMPLES) samples.push(await sleep(lastsMs / SAMPLES).then(memory));
      return samples;
    }
    const [samples, lines, ...written] = await Promise.all([sampleMemory(), writeOutside(), ...docs.map(write)]);
    for (const stream of streams) stream.destroy();

    await portal.restart();
    let [saves, lostSaves, lostLines] = [0, 0, 0];
    for (const [n, doc] of docs.entries()) {
      const { markdown } = await doc.read();
      lostLines += lines.filter((line, at) => at % WRITERS === n && !markdown.includes(line)).length;
      for (const [revision, wanted] of written[n]) {
        const { body } = await doc.ask("GET", `/revisions/${revision}`);
        saves++;
        if (digest(body.markdown ?? "") !== wanted) lostSaves++;
      }
    }
    heading(`After ${options.minutes} minutes`, "made", "lost");
    row("acknowledged saves", 0, saves, lostSaves);
    row("outside writes", 0, lines.length, lostLines);
    heading("Memory, by quarter of the run", "4th, MB", "2nd, MB", "ratio");
    const [second, fourth] = [1, 3].map((quarter) =>
      median(samples.slice((quarter * SAMPLES) / 4, ((quarter + 1) * SAMPLES) / 4)),
    );
    row("resident", 1.1, fourth, second, fourth / second);
  },
  { pollMs: 2000 },
);
