// Times what happens in a page. Each time ends once the next frame has been drawn.
import os from "node:os";
import { within } from "../../../hosts/standalone/src/timeout.ts";
import { sleep } from "../../support/check.mjs";

export const VIEWPORT = { width: 1440, height: 900 };
export const KEYS = "thequickbrownfoxjumpsoverthelazydogagain".repeat(2);
const SCROLLS = 80;
const SCROLL_PX = 200;
/** Playwright would wait for ever for a page that draws no further frame. */
const ROUND_SECONDS = 180;
const LOOK_MS = 250;
const LONGEST_WAIT_MS = 3000;

/** Runs in the page. */
export function installClock() {
  globalThis.timed = async (action, start = performance.now()) => {
    await action();
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
    return performance.now() - start;
  };
  addEventListener("keydown", () => (globalThis.keyStart = performance.now()), true);
  addEventListener("input", () => (globalThis.keyTime = globalThis.timed(() => {}, globalThis.keyStart)), true);
}

/** Waits until the machine is quiet: Chromium works on for seconds after it has started itself or a page. */
export async function quiet() {
  const idleMs = () => os.cpus().reduce((sum, { times }) => sum + times.idle, 0) / os.cpus().length;
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited += LOOK_MS) {
    const before = idleMs();
    await sleep(LOOK_MS);
    if (idleMs() - before > 0.8 * LOOK_MS) return;
  }
}

export const time = (page, action) => page.evaluate(`timed(() => ${action})`);

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];

export async function timeKeys(page) {
  const times = [];
  for (const key of KEYS) {
    await page.keyboard.press(key);
    times.push(await page.evaluate("keyTime"));
  }
  return { key: quantile(times, 0.5), "key p95": quantile(times, 0.95) };
}

export async function timeScrolling(page, scroller) {
  const times = [];
  for (let step = 0; step < SCROLLS; step++)
    times.push(await time(page, `document.querySelector("${scroller}").scrollBy(0, ${SCROLL_PX})`));
  return { scroll: quantile(times, 0.5), "scroll p95": quantile(times, 0.95) };
}

/** The median of each figure of each measure, by name. They take turns, so that a busy spell slows them all. */
export async function medians(rounds, measures) {
  const runs = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, measure] of Object.entries(measures))
      runs[name].push(await within(ROUND_SECONDS, name, measure()));
  return mapValues(runs, (all) =>
    mapValues(all[0], (_, figure) =>
      Math.round(
        quantile(
          all.map((run) => run[figure]),
          0.5,
        ),
      ),
    ),
  );
}

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
