/** Runs the plugin's batches of host calls on the portal. */
import { closeSync, read } from "node:fs";
import { promisify } from "node:util";
import type { Outcome } from "../connection.ts";
import { codeOf, refusal, toHostError } from "../errors.ts";
import type { FileOptions, Portal } from "../portal.ts";
import type { Batch, Facts, HostCall, Served } from "../protocol.ts";
import type { Runs } from "../runs.ts";
import type { Wakes } from "../wakes.ts";
import { chatById, listedChats } from "./chats.ts";
import { finishCreate } from "./cut-off-create.ts";
import { canRead, lstat } from "./stat.ts";
import { moveFolder } from "./move.ts";
import { type LateWrite, ReplacedFiles } from "./replaced.ts";
import { Rights } from "./rights.ts";
import { TimeSlices } from "./time-slices.ts";

/** One batch while it runs. */
interface Run {
  /** Makes a `portal.files` call with the agents' rights. */
  asAgents<T>(call: (rights: FileOptions) => T): T;
  /** The byte parts of the outcomes so far. */
  parts: Uint8Array[];
}

const NO_BYTES = new Uint8Array();
const PLAIN = { direct: true, alone: true };
const factsOf = ({ size, mtime, change }: Facts): Facts => ({ size, mtime, change });

/** The portal trims a new name, and the plugin would then look for the file under the one it gave. */
function refuseIfTrimmed(name: string): void {
  if (name !== name.trim()) throw refusal("invalid", "the name has white space at an end");
}

function displaced(lateWrite: LateWrite | undefined, run: Run): Served {
  if (!lateWrite) return "unchanged";
  run.parts.push(lateWrite.bytes);
  return { displaced: { mtime: lateWrite.mtime } };
}

export class Services {
  readonly #portal: Portal;
  readonly #wakes: Wakes;
  readonly #runs: Runs;
  readonly #rights: Rights;
  readonly #replaced: ReplacedFiles;
  readonly #slices = new TimeSlices();
  #closed = false;

  constructor(portal: Portal, wakes: Wakes, runs: Runs) {
    this.#portal = portal;
    this.#wakes = wakes;
    this.#runs = runs;
    this.#rights = new Rights(portal);
    this.#replaced = new ReplacedFiles(portal.files);
  }

  async serve(batch: Batch, given: Uint8Array[]): Promise<{ outcomes: Outcome[]; parts: Uint8Array[] }> {
    const run: Run = { asAgents: this.#rights.of(batch), parts: [] };
    const outcomes: Outcome[] = [];
    let nextPart = 0;
    for (const call of batch.calls) {
      for (let first = outcomes.length === 0; this.#slices.isSpent(); first = true) await this.#slices.next(first);
      const bytes = call.type === "create" || call.type === "replace" ? given[nextPart++] : undefined;
      try {
        if (this.#closed) throw refusal("failed", "the plugin has stopped");
        const served = this.#run(call, bytes ?? NO_BYTES, run);
        outcomes.push({ Ok: served instanceof Promise ? await served : served });
      } catch (error) {
        outcomes.push({ Err: toHostError(error) });
        if (batch.stopAtError) break;
      }
    }
    return { outcomes, parts: run.parts };
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#replaced.closeAll();
  }

  #run(call: HostCall, bytes: Uint8Array, run: Run): Served | Promise<Served> {
    const portal = this.#portal;
    const { files } = portal;
    switch (call.type) {
      case "chats":
        return listedChats(portal, this.#slices);
      case "chat":
        return { chat: chatById(portal, call.id) };
      case "folders":
        return { paths: portal.folders.list().map((folder) => folder.path) };
      case "hasSession":
        return { flag: portal.chats.inFolder(call.path).length > 0 };
      case "sandboxOn":
        return { flag: this.#rights.askSandbox() };

      case "folder":
        return {
          path: run.asAgents((rights) => files.folder(call.base, call.rel, { ...rights, direct: call.direct })),
        };
      case "identity": {
        const { dev, ino } = run.asAgents((rights) =>
          files.identity(call.base, call.rel, { ...rights, direct: call.direct }),
        );
        return { identity: { dev, ino } };
      }
      case "list": {
        const { entries, truncated } = run.asAgents((rights) => files.list(call.base, call.rel, rights));
        const named = entries.map(({ name, type, link = false, size, mtime }) => ({
          name,
          kind: type,
          link,
          size,
          mtime,
        }));
        return { listing: { entries: named, truncated } };
      }
      case "readBytes":
        try {
          return this.#read(call, run);
        } catch (error) {
          const mended =
            codeOf(error) === "invalid" &&
            call.plain &&
            run.asAgents((rights) => finishCreate(files, call.base, call.rel, rights));
          if (!mended) throw error;
          return this.#read(call, run);
        }
      case "readLarge":
        return this.#readLarge(call, run);
      case "create": {
        const facts = run.asAgents((rights) =>
          files.write(call.base, call.name, bytes, { ...rights, direct: true, create: true }),
        );
        return { written: { facts: factsOf(facts), handle: null } };
      }
      case "replace": {
        const { facts, handle } = run.asAgents((rights) => this.#replaced.replace(call, bytes, rights));
        return { written: { facts: factsOf(facts), handle } };
      }
      case "hold":
        return { held: run.asAgents((rights) => this.#replaced.hold(call, rights)) };
      case "recheck":
        return displaced(this.#replaced.recheck(call.handle), run);
      case "release":
        return this.#replaced.release(call.handle).then((lateWrite) => displaced(lateWrite, run));
      case "renameFile":
        refuseIfTrimmed(call.to);
        run.asAgents((rights) =>
          files.renameFile(call.base, call.name, call.to, { ...rights, ...PLAIN, expect: call.expect ?? undefined }),
        );
        return "done";
      case "removeFile":
        run.asAgents((rights) =>
          files.removeFile(call.base, call.name, {
            ...rights,
            direct: true,
            alone: call.alone,
            expect: call.expect ?? undefined,
          }),
        );
        return "done";
      case "makeFolder":
        refuseIfTrimmed(call.name);
        run.asAgents((rights) => files.makeFolder(call.base, "", call.name, rights));
        return "done";
      case "sweepTemp":
        run.asAgents((rights) => files.sweepTemp(call.base, "", rights));
        return "done";

      case "lstat":
        return { stat: lstat(call.path) };
      case "canRead":
        return { flag: canRead(call.dir) };
      case "moveFolderIn":
        return moveFolder(call.from, call.to, (line) => portal.log(line)).then(() => "done");
      case "wake":
        return this.#wakes.wake(call.chat, call.messages, call.limitMs);
      case "awaitRun":
        return this.#runs.end(call.chat, call.message).then((runEnded) => ({ runEnded }));
    }
  }

  #read({ base, rel, plain, unlessChange }: Extract<HostCall, { type: "readBytes" }>, run: Run): Served {
    const readBytes = (head?: number) =>
      run.asAgents(({ likeParent, chats }) =>
        this.#portal.files.readBytes(base, rel, { likeParent, chats, direct: plain, alone: plain, head }),
      );
    if (unlessChange !== null && readBytes(0).change === unlessChange) return "unchanged";
    const file = readBytes();
    run.parts.push(file.bytes);
    return { file: { facts: factsOf(file) } };
  }

  async #readLarge({ base, rel, limit }: Extract<HostCall, { type: "readLarge" }>, run: Run): Promise<Served> {
    const file = run.asAgents((rights) => this.#portal.files.open(base, rel, rights));
    try {
      if (file.size > limit) throw refusal("too_large", `the file is larger than ${limit} bytes`);
      const { buffer, bytesRead } = await promisify(read)(file.fd, Buffer.allocUnsafe(file.size), 0, file.size, 0);
      run.parts.push(buffer.subarray(0, bytesRead));
      return { file: { facts: factsOf(file) } };
    } finally {
      closeSync(file.fd);
    }
  }
}
