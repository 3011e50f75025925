// What this process holds, as Linux tells it.
import fs from "node:fs";

/** Those of the entries in `folder` that are still there when `read` gets to them. */
function readEach(folder, read) {
  return fs.readdirSync(folder).flatMap((name) => {
    try {
      return [read(`${folder}/${name}`, name)];
    } catch {
      return [];
    }
  });
}

/** Where each open descriptor leads. */
export const descriptors = () => readEach("/proc/self/fd", (link) => fs.readlinkSync(link));

/** Each thread, with the processor time it has used. */
export const threads = () =>
  readEach("/proc/self/task", (task, id) => ({
    id,
    cpuMs: parseInt(fs.readFileSync(`${task}/schedstat`, "utf8")) / 1e6,
  }));
