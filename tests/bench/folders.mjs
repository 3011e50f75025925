// 200 folders, ten of them full: how listing grows, how long the event loop is held, and what stays at rest.
import { sleep } from "../support/index.mjs";
import { descriptors, threads } from "../support/process.mjs";
import { longestHold, memoryAtRest, REST_MS, unread } from "./load.mjs";
import { edited, folderOf, text, withPortal } from "./setting.mjs";
import { compare, heading, row } from "./table.mjs";

const WATCH_MS = 10_000;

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
