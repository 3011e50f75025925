// Times what happens in a page. Each time ends once the next frame has been drawn.
export const VIEWPORT = { width: 1440, height: 900 };
export const KEYS = "thequickbrownfoxjumpsoverthelazydogagain".repeat(2);
const SCROLLS = 80;
const SCROLL_PX = 200;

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

/** The median of each figure that `measure` gives. */
export async function medians(rounds, measure) {
  const runs = [];
  for (let round = 0; round < rounds; round++) runs.push(await measure());
  const median = (name) =>
    Math.round(
      quantile(
        runs.map((run) => run[name]),
        0.5,
      ),
    );
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(name)]));
}
