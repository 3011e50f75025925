// A lock between processes, held for a moment or for an install. Plain JavaScript: a fresh clone needs it first.
import fs from "node:fs";

/** @param {number} pid */
export function isAlive(pid) {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EPERM";
  }
}

/** The process that holds the lock, or 0. @param {string} file */
export function holderOf(file) {
  try {
    return Number(fs.readlinkSync(file));
  } catch {
    return 0;
  }
}

/**
 * Gives the function that releases the lock, or nothing while another process holds it. The lock is a link to its
 * holder's id, since a link is made whole in one step.
 * @param {string} file
 * @returns {(() => void) | undefined}
 */
export function tryLock(file) {
  const release = () => fs.rmSync(file, { force: true });
  try {
    fs.symlinkSync(String(process.pid), file);
    return release;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") throw error;
  }
  const holder = holderOf(file);
  if (holder === 0 || (holder !== process.pid && isAlive(holder))) return undefined;
  // Of several that find the same holder dead, one clears its lock.
  const cleared = tryLock(`${file}.${holder}`);
  if (cleared && holderOf(file) === holder) release();
  cleared?.();
  return cleared && tryLock(file);
}
