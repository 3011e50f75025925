/**
 * Replaces a file while holding the old one open. `files.write` checks before it writes, so another program can
 * write to the old file in between; the descriptor still reaches those bytes after the name has moved on.
 */
import { close, closeSync, fstatSync, readSync } from "node:fs";
import { promisify } from "node:util";
import { codeOf, refusal } from "../errors.ts";
import type { FileOptions, Files } from "../portal.ts";
import type { Facts, Handle, HostCall } from "../protocol.ts";

/** The portal's limit for one file. */
const MAX_BYTES = 1 << 20;
/** A second write this soon after the last may leave the time as it is: some file systems count in whole seconds. */
const COARSEST_TIME_MS = 2000;
/** What rounding can make of one time, as a double of milliseconds. */
const SAME_TIME_MS = 0.002;

type Replace = Extract<HostCall, { type: "replace" }>;
/** `bytes` is kept where size and time would not show a change. */
type OldFile = Facts & { fd: number; bytes?: Buffer };
export type LateWrite = { bytes: Buffer; mtime: number };

function readAll(fd: number, size: number): Buffer {
  const room = Buffer.allocUnsafe(size);
  let filled = 0;
  for (let read = -1; read !== 0 && filled < size; filled += read)
    read = readSync(fd, room, filled, size - filled, filled);
  return room.subarray(0, filled);
}

export class ReplacedFiles {
  readonly #files: Files;
  readonly #held = new Map<Handle, OldFile>();
  readonly #closing = new Set<Promise<unknown>>();
  #lastHandle = 0;

  constructor(files: Files) {
    this.#files = files;
  }

  replace(call: Replace, bytes: Uint8Array, rights: FileOptions): { facts: Facts; handle: Handle | null } {
    const { base, name, expected } = call;
    let handle = null;
    try {
      handle = this.hold(call, rights);
    } catch (error) {
      if (codeOf(error) !== "missing") throw error;
      if (expected) throw refusal("conflict", `${name} is gone`);
    }
    try {
      const facts = this.#files.write(base, name, bytes, { ...rights, direct: true, expected: expected?.mtime });
      return { facts, handle };
    } catch (error) {
      if (handle !== null) closeSync(this.#take(handle)!.fd);
      throw error;
    }
  }

  hold({ base, name, expected }: Omit<Replace, "type">, rights: FileOptions): Handle {
    const old: OldFile = { ...this.#files.open(base, name, { ...rights, direct: true, alone: true }) };
    try {
      if (expected && old.change !== expected.change) throw refusal("conflict", `${name} has changed`);
      if (Date.now() - old.mtime < COARSEST_TIME_MS && old.size <= MAX_BYTES) old.bytes = readAll(old.fd, old.size);
    } catch (error) {
      closeSync(old.fd);
      throw error;
    }
    this.#held.set(++this.#lastHandle, old);
    return this.#lastHandle;
  }

  /** Gives what the old file holds, if that is not what it held when it was opened or last checked. */
  recheck(handle: Handle): LateWrite | undefined {
    const old = this.#held.get(handle);
    if (!old) throw refusal("invalid", "no file is held under that handle");
    const { size, mtimeMs: mtime } = fstatSync(old.fd);
    this.#held.set(handle, { ...old, size, mtime, bytes: undefined });
    const sameStat = size === old.size && Math.abs(mtime - old.mtime) < SAME_TIME_MS;
    if (sameStat && !old.bytes) return undefined;
    if (size > MAX_BYTES) throw refusal("too_large", "the replaced file has grown past 1 MiB");
    const bytes = readAll(old.fd, size);
    return sameStat && old.bytes?.equals(bytes) ? undefined : { bytes, mtime };
  }

  /** Checks the old file a last time, and closes it. */
  async release(handle: Handle): Promise<LateWrite | undefined> {
    try {
      return this.recheck(handle);
    } finally {
      await this.#close(handle);
    }
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#closing, ...Array.from(this.#held.keys(), (handle) => this.#close(handle))]);
  }

  #take(handle: Handle): OldFile | undefined {
    const old = this.#held.get(handle);
    this.#held.delete(handle);
    return old;
  }

  /** Off the portal's thread: closing a replaced file frees its blocks, which waits for the disk. */
  #close(handle: Handle): Promise<unknown> | undefined {
    const old = this.#take(handle);
    if (!old) return;
    // The descriptor is gone even if that fails, and nothing was written through it.
    const closed: Promise<unknown> = promisify(close)(old.fd)
      .catch(() => {})
      .then(() => this.#closing.delete(closed));
    this.#closing.add(closed);
    return closed;
  }
}
