// `portal.files`, with the portal's arguments, results and error codes.
// It goes by path, so unlike the portal on Linux it does not notice a folder that is swapped during a call.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { codeOf } from "./errors.ts";
import { isWithin } from "../../common/places.ts";
import { checkedName, entryAt, refuse, resolveIn } from "./paths.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_ENTRIES = 2000;
const TEMPORARY = /^\..+\.[0-9a-f]{12}\.tmp$/;
const DISK_ERRORS = /^(ENOSPC|EDQUOT|EIO|EROFS|EACCES|EPERM|EFBIG|ENOTEMPTY|EBUSY|EMLINK)$/;
const NO_HARD_LINKS = /^(EPERM|ENOTSUP|ENOSYS)$/;
const [READ, WRITE, SEARCH] = [4, 2, 1];
const STICKY = 0o1000;

type Identity = { dev: string | number | bigint; ino: string | number | bigint };
type Options = { direct?: boolean; alone?: boolean; likeParent?: boolean; chats?: string[]; expect?: Identity };

/** Lets tests simulate a sandbox and an outside writer. The standalone host has neither. */
export type TestHooks = {
  /** While true, `likeParent` takes the agent for a stranger: the "others" mode bits decide, from `top` down. */
  sandboxed: () => boolean;
  top: string;
  knowsChat: (id: string) => boolean;
  /** Called between a write's checks and its rename. */
  duringWrite?: (file: string) => void;
  /** Called while a file that is being made or renamed has both its names. */
  afterLink?: (file: string) => void;
};

const describe = (stat: fs.BigIntStats) => ({
  size: Number(stat.size),
  mtime: Number(stat.mtimeNs) / 1e6,
  change: `${stat.ino}/${stat.size}/${stat.mtimeNs}/${stat.ctimeNs}`,
});

function withDiskErrors(change: () => void) {
  try {
    change();
  } catch (cause) {
    const errno = codeOf(cause);
    if (DISK_ERRORS.test(errno)) refuse("failed", `The disk refused the change (${errno})`, { errno, cause });
    throw cause;
  }
}

function closing<T>(fd: number, work: (fd: number) => T): T {
  try {
    return work(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** For steps whose failure the portal ignores too: giving an owner, and syncing a folder. */
function ignoringErrors(step: () => void) {
  try {
    step();
  } catch {
    // The change itself has been made.
  }
}

const syncFolder = (dir: string) => ignoringErrors(() => closing(fs.openSync(dir, "r"), fs.fsyncSync));
const ownLike = (place: string, like: fs.BigIntStats) =>
  ignoringErrors(() => fs.chownSync(place, Number(like.uid), Number(like.gid)));

/** Moves a file to a name that must be free. A hard link cannot replace what appeared there meanwhile. */
function moveToFreeName(from: string, to: string, taken: "exists" | "conflict", hooks?: TestHooks) {
  try {
    fs.linkSync(from, to);
  } catch (error) {
    if (entryAt(to)) refuse(taken, "Something has that name already");
    if (!NO_HARD_LINKS.test(codeOf(error))) throw error;
    return fs.renameSync(from, to);
  }
  hooks?.afterLink?.(to);
  fs.unlinkSync(from);
}

function listEntry(base: string, dir: string, name: string) {
  const own = entryAt(path.join(dir, name));
  // A name that is not UTF-8 cannot be spelled again, and the portal lists it as a link.
  if (!own) return name.includes("\uFFFD") ? [{ name, type: "link", size: 0, mtime: 0 }] : [];
  let stat = own;
  if (own.isSymbolicLink()) {
    ignoringErrors(() => (stat = entryAt(resolveIn(base, path.relative(base, path.join(dir, name)))) ?? own));
  }
  const type = stat.isSymbolicLink() ? "link" : stat.isDirectory() ? "dir" : "file";
  const { size, mtime } = describe(stat);
  return [{ name, type, ...(own.isSymbolicLink() && { link: true }), size, mtime }];
}

export function makeFiles(hooks?: TestHooks) {
  function checkAgent(place: string, needed: number, { likeParent, chats }: Options) {
    if (!likeParent || !hooks?.sandboxed()) return;
    if (!chats?.length || !chats.every(hooks.knowsChat)) refuse("invalid", "No known chat was named");
    for (let at = place, bits = needed; isWithin(hooks.top, at); at = path.dirname(at), bits = SEARCH) {
      const stat = entryAt(at);
      if (stat && (Number(stat.mode) & bits) !== bits) refuse("invalid", "That is closed to the agent");
    }
  }

  function checkFolder(dir: string, needed: number, options: Options) {
    checkAgent(dir, needed, options);
    const stat = entryAt(dir) ?? refuse("missing", "There is no such folder");
    if (!stat.isDirectory()) refuse("invalid", "That is not a folder");
    const { expect } = options;
    if (expect && `${expect.dev}/${expect.ino}` !== `${stat.dev}/${stat.ino}`)
      refuse("conflict", "The folder was replaced");
    return stat;
  }

  /** The simulated agent owns nothing, so a sticky folder lets it replace, rename and remove nothing. */
  function checkSticky(folder: fs.BigIntStats, { likeParent }: Options) {
    if (likeParent && hooks?.sandboxed() && Number(folder.mode) & STICKY)
      refuse("invalid", "That is closed to the agent");
  }

  function plainFile(base: string, rel: string, needed: number, options: Options) {
    const file = resolveIn(base, rel, options);
    const parent = checkFolder(path.dirname(file), needed, options);
    const stat = entryAt(file) ?? refuse("missing", "There is no such file");
    if (!stat.isFile()) refuse("invalid", "That is not a plain file");
    if (options.alone && stat.nlink > 1n) refuse("invalid", "That file has a second name");
    if (needed & WRITE && entryAt(path.join(base, rel))?.isSymbolicLink()) refuse("invalid", "That is a link");
    if (needed & WRITE) checkSticky(parent, options);
    return { file, stat };
  }

  function folder(base: string, rel: string, options: Options = {}) {
    const dir = resolveIn(base, rel, options);
    checkFolder(dir, READ | SEARCH, options);
    return dir;
  }

  function open(base: string, rel: string, options: Options = {}) {
    const { file } = plainFile(base, rel, READ | SEARCH, options);
    checkAgent(file, READ, options);
    const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
    return { fd, name: path.basename(file), ...describe(fs.fstatSync(fd, { bigint: true })) };
  }

  return {
    folder,
    open,

    identity(base: string, rel: string, options: Options = {}) {
      const { dev, ino } = checkFolder(resolveIn(base, rel, options), READ | WRITE | SEARCH, options);
      return { dev: String(dev), ino: String(ino) };
    },

    list(base: string, rel: string, options: Options = {}) {
      const dir = folder(base, rel, options);
      let names: string[];
      try {
        names = fs.readdirSync(dir).filter((name) => name !== ".git");
      } catch {
        refuse("missing", "There is no such folder");
      }
      const all = names.sort().flatMap((name) => listEntry(base, dir, name));
      const rank = (entry: { type: string }) => (entry.type === "dir" ? 0 : 1);
      const entries = all.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_ENTRIES);
      entries.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
      return { path: path.relative(base, dir), entries, truncated: all.length > MAX_ENTRIES };
    },

    readBytes(base: string, rel: string, options: Options & { head?: number } = {}) {
      const { fd, size, mtime, change } = open(base, rel, options);
      return closing(fd, () => {
        if (size > MAX_BYTES) refuse("too_large", "That file is over 1 MiB");
        const bytes = Buffer.alloc(Math.min(size, options.head ?? size));
        return { bytes: bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, 0)), size, mtime, change };
      });
    },

    write(
      base: string,
      rel: string,
      content: Uint8Array | string,
      options: Options & { create?: boolean; expected?: number } = {},
    ) {
      if (Buffer.byteLength(content) > MAX_BYTES) refuse("too_large", "That is over 1 MiB");
      const file = resolveIn(base, rel, options);
      const dir = path.dirname(file);
      const old = entryAt(file);
      const { expected, create, likeParent, chats } = options;
      if (expected !== undefined && (!old || Math.abs(describe(old).mtime - expected) > 1)) {
        refuse("conflict", "The file has changed");
      }
      const parent = checkFolder(dir, WRITE | SEARCH, { likeParent, chats });
      if (old && (!old.isFile() || old.nlink > 1n)) refuse("invalid", "That is not a plain file with one name");
      if (old && create) refuse("exists", "A file has that name already");
      if (old) {
        checkAgent(file, READ, options);
        checkSticky(parent, options);
        withDiskErrors(() => fs.accessSync(file, fs.constants.R_OK));
      }
      // In the simulated sandbox the "others" bits stand for the folder's group.
      const inherited = Number(parent.mode) & (hooks?.sandboxed() ? 0o022 : 0o020);
      const temporary = path.join(dir, `.${path.basename(file).slice(0, 50)}.${randomBytes(6).toString("hex")}.tmp`);
      withDiskErrors(() => {
        try {
          closing(fs.openSync(temporary, "wx", 0o600), (fd) => {
            fs.writeFileSync(fd, content);
            fs.fchmodSync(fd, old ? Number(old.mode) & 0o777 : 0o644 | inherited);
            fs.fsyncSync(fd);
          });
          ownLike(temporary, old ?? parent);
          hooks?.duringWrite?.(file);
          if (old) fs.renameSync(temporary, file);
          else moveToFreeName(temporary, file, "conflict", hooks);
        } catch (error) {
          fs.rmSync(temporary, { force: true });
          throw error;
        }
      });
      syncFolder(dir);
      return describe(fs.lstatSync(file, { bigint: true }));
    },

    renameFile(base: string, rel: string, name: string, options: Options = {}) {
      const wanted = checkedName(name);
      const { file } = plainFile(base, rel, WRITE | SEARCH, options);
      const renamed = path.join(path.dirname(file), wanted);
      if (renamed !== file) {
        withDiskErrors(() => moveToFreeName(file, renamed, "exists", hooks));
        syncFolder(path.dirname(file));
      }
      return path.relative(base, renamed);
    },

    removeFile(base: string, rel: string, options: Options = {}) {
      const { file } = plainFile(base, rel, WRITE | SEARCH, options);
      withDiskErrors(() => fs.unlinkSync(file));
      syncFolder(path.dirname(file));
    },

    makeFolder(base: string, rel: string, name: string, options: Options = {}) {
      const made = path.join(resolveIn(base, rel), checkedName(name));
      const parent = checkFolder(path.dirname(made), WRITE | SEARCH, options);
      if (entryAt(made)) refuse("exists", "Something has that name already");
      withDiskErrors(() => fs.mkdirSync(made));
      fs.chmodSync(made, Number(parent.mode) & 0o7777);
      ownLike(made, parent);
      return path.relative(base, made);
    },

    sweepTemp(
      base: string,
      rel: string,
      { olderThanMs = 60_000, ...options }: Options & { olderThanMs?: number } = {},
    ) {
      const removed: string[] = [];
      ignoringErrors(() => {
        const dir = resolveIn(base, rel);
        checkFolder(dir, WRITE | SEARCH, options);
        for (const name of fs.readdirSync(dir).filter((each) => TEMPORARY.test(each))) {
          const stat = entryAt(path.join(dir, name));
          if (!stat?.isFile() || Date.now() - describe(stat).mtime <= olderThanMs) continue;
          fs.unlinkSync(path.join(dir, name));
          removed.push(name);
        }
      });
      return removed;
    },
  };
}
