// 200 folders, ten of them full: how listing grows, how long the event loop is held, and what stays at rest.
import { once } from "node:events";
import http from "node:http";
import { makeFiles } from "../../hosts/standalone/src/files.ts";
import { sleep } from "../support/index.mjs";
import { descriptors, threads } from "../support/process.mjs";
import { edited, folderOf, memory, text, withPortal } from "./setting.mjs";
import { heading, median, row, timed } from "./table.mjs";

/** Long enough for idle stores and threads to be let go. */
const REST_MS = 75_000;
const WATCH_MS = 10_000;

/** Leaves the answer unread: parsing it here would hold the loop that is being measured. */
async function unread(portal, method, route, body) {
  const sent = http.request(portal.url + route, { method, headers: { "content-type": "application/json" } }).end(body);
  const [response] = await once(sent, "response");
  await once(response.resume(), "end");
  if (response.statusCode !== 200) throw new Error(`${method} ${route} gave ${response.statusCode}`);
}

async function longestHold(job) {
  let [last, longest] = [performance.now(), 0];
  const ticking = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 1);
  await job();
  await sleep(5);
  clearInterval(ticking);
  return longest;
}

await withPortal(async (portal) => {
  const files = makeFiles();
  const addFolders = (full, small) =>
    [...Array(full).fill(1000), ...Array(small).fill(3)].map((count) => folderOf(portal, count));
  const list = () => unread(portal, "GET", "/folders");
  async function listMs() {
    const times = [];
    for (let run = 0; run < 7; run++) times.push(await timed(() => list().then(() => [])));
    return median(times);
  }

  await portal.stop();
  const before = { memory: memory(), threads: threads(), descriptors: descriptors().length };
  await portal.start();
  const [full, , small] = addFolders(2, 38);
  await list();
  const fifthMs = await listMs();
  addFolders(8, 152);

  heading("Holding the event loop", "ms", "a call, ms", "beyond");
  const large = text(1_000_000);
  const doc = await small.make(large);
  const body = Buffer.from(JSON.stringify({ markdown: edited(large, 1), base: 1 }));
  const listCall = () => files.list(full.dir, "");
  const jobs = [
    ["taking in 8,456 files", list, listCall],
    ["list", list, listCall],
    ["search", () => unread(portal, "GET", "/search?q=notes"), listCall],
    ["save 1 MB", () => unread(portal, "PUT", doc.route, body), () => files.write(small.path, "scratch", large)],
    ["read 1 MB", () => unread(portal, "GET", doc.route), () => files.readBytes(small.dir, doc.name)],
  ];
  for (const [name, job, slowestCall] of jobs) {
    const [held, call] = [await longestHold(job), await longestHold(slowestCall)];
    row(name, 25, held, call, held - call);
  }

  heading("Listing five times as much", "200, ms", "40, ms", "ratio / 5");
  const allMs = await listMs();
  row("folders", 1.3, allMs, fifthMs, allMs / fifthMs / 5);

  heading("Added to the portal, at rest", "added");
  await sleep(REST_MS);
  const ours = () => threads().filter(({ id }) => !before.threads.some((thread) => thread.id === id));
  const cpuMs = () => ours().reduce((sum, thread) => sum + thread.cpuMs, 0);
  const cpuBefore = cpuMs();
  await sleep(WATCH_MS);
  row("processor, ms in 10 s", 1, cpuMs() - cpuBefore);
  row("memory, MB", 80, memory() - before.memory);
  row("threads", 12, ours().length);
  row("descriptors", 100, descriptors().length - before.descriptors);
});
