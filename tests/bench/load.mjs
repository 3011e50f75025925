// What the plugin costs the portal: time on its thread, and memory.
import { once } from "node:events";
import http from "node:http";
import { sleep } from "../support/index.mjs";
import { memory } from "./setting.mjs";

/** Long enough for idle stores and threads to be released. */
export const REST_MS = 30_000;

/** V8 gives back what it collected only a moment later, and that is the benchmark's garbage, not ours. */
export async function memoryAtRest() {
  memory();
  await sleep(2000);
  return memory();
}

/** Leaves the answer unread: parsing it here would hold the loop that is being measured. */
export async function unread(portal, method, route, body) {
  const sent = http.request(portal.url + route, { method, headers: { "content-type": "application/json" } }).end(body);
  const [response] = await once(sent, "response");
  await once(response.resume(), "end");
  if (response.statusCode !== 200) throw new Error(`${method} ${route} gave ${response.statusCode}`);
}

/** The longest that the event loop was held during `job`, and the longest call on `files` in that time. */
export async function longestHold(files, job) {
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
