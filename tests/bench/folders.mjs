// 200 folders, ten of them full: how listing grows, how long the event loop is held, and what stays at rest.
import { once } from "node:events";
import http from "node:http";
import { sleep } from "../support/index.mjs";
import { descriptors, threads } from "../support/process.mjs";
import { edited, folderOf, memory, text, withPortal } from "./setting.mjs";
import { compare, heading, row } from "./table.mjs";

/** Long enough for idle stores and threads to be let go. */
const REST_MS = 30_000;
const WATCH_MS = 10_000;

/** V8 gives back what it collected only a moment later, and that is the benchmark's garbage, not ours. */
async function memoryAtRest() {
  memory();
  await sleep(2000);
  return memory();
}

/** Leaves the answer unread: parsing it here would hold the loop that is being measured. */
async function unread(portal, method, route, body) {
  const sent = http.request(portal.url + route, { method, headers: { "content-type": "application/json" } }).end(body);
  const [response] = await once(sent, "response");
  await once(response.resume(), "end");
  if (response.statusCode !== 200) throw new Error(`${method} ${route} gave ${response.statusCode}`);
}

/** The longest that the event loop was held during `job`, and the longest call on `files` in that time. */
async function longestHold(files, job) {
  const untimed = { ...files };
  let [last, held, call] = [performance.now(), 0, 0];
  for (const [name, work] of Object.entries(untimed)) {
    files[name] = (...args) => {
      const began = performance.now();
      try {
        return work(...args);
      } finally {
        call = Math.max(call, performance.now() - began);
      }
    };
  }
  const ticking = setInterval(() => {
    held = Math.max(held, performance.now() - last);
    last = performance.now();
  }, 1);
  await job();
  await sleep(5);
  clearInterval(ticking);
  Object.assign(files, untimed);
  return [held, call];
}

await withPortal(async (portal) => {
  const addFolders = (full, small) =>
    [...Array(full).fill(1000), ...Array(small).fill(3)].map((count) => folderOf(portal, count));
  const list = () => unread(portal, "GET", "/folders");

  await portal.stop();
  const before = { memory: await memoryAtRest(), threads: threads(), descriptors: descriptors().length };
  await portal.start();
  const small = addFolders(2, 38).at(-1);
  const fifth = new Map(portal.chats);
  addFolders(8, 152);
  const all = portal.chats;

  heading("Holding the event loop", "ms", "a call, ms", "beyond");
  const large = text(1_000_000);
  const doc = await small.make(large);
  const body = Buffer.from(JSON.stringify({ markdown: edited(large, 1), base: 1 }));
  const jobs = {
    "taking in 10,570 files": list,
    list,
    search: () => unread(portal, "GET", "/search?q=stands+nowhere"),
    "save 1 MB": () => unread(portal, "PUT", doc.route, body),
    "read 1 MB": () => unread(portal, "GET", doc.route),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const [held, call] = await longestHold(portal.files, job);
    row(name, 25, held, call, held - call);
  }

  heading("Listing five times as much", "200, ms", "40, ms", "ratio");
  const listOf = (chats) => () => ((portal.chats = chats), list().then(() => []));
  await compare("folders", 5 * 1.3, 9, { job: listOf(all), against: listOf(fifth) });

  heading("Added to the portal, at rest", "added");
  await sleep(REST_MS);
  const ours = () => threads().filter(({ id }) => !before.threads.some((thread) => thread.id === id));
  const cpuMs = () => ours().reduce((sum, thread) => sum + thread.cpuMs, 0);
  const cpuBefore = cpuMs();
  await sleep(WATCH_MS);
  row("processor, ms in 10 s", 1, cpuMs() - cpuBefore);
  row("memory, MB", 80, (await memoryAtRest()) - before.memory);
  row("threads", 12, ours().length);
  row("descriptors", 100, descriptors().length - before.descriptors);
});
