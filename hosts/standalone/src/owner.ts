// One host owns a data folder. Its socket says so: unlike a process id, that answers only while the host lives.
import fs from "node:fs";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { HostCalls } from "../../common/host-calls.ts";
import { holderOf, tryLock } from "../../common/lock.mjs";
import { hostFiles } from "../../common/places.ts";
import { Caller } from "../../common/rpc.ts";
import { connect, listen } from "../../common/unix-socket.ts";

/** More than a host takes to start and then to stop. */
const PATIENCE_MS = 30_000;
const POLL_MS = 20;

export interface Ownership {
  /** Takes the connections, those that came during the start too. */
  accept(take: (socket: Socket) => void): void;
  /** The port of the host that made way. */
  formerPort?: number;
}

async function locked<T>(file: string, work: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const release = tryLock(file);
    if (release) return work().finally(release);
  }
  throw new Error(`Process ${holderOf(file)} holds ${file}: if it is no host, remove that file.`);
}

/** Makes this process the owner until it ends, or gives the owner. With `takeOver`, one in the background makes way. */
export function claim(data: string, { takeOver }: { takeOver: boolean }) {
  const files = hostFiles(data);
  fs.mkdirSync(data, { recursive: true, mode: 0o700 });
  return locked(files.lock, async (): Promise<Ownership | { other: Caller<HostCalls> }> => {
    const socket = await connect(files.socket);
    let formerPort;
    if (socket) {
      const other = new Caller<HostCalls>(socket);
      // A host that is stopping answers nothing, and closes the connection when it has ended.
      const answer = await other.call(takeOver ? "makeWay" : "status", null).catch(() => undefined);
      if (answer && !(takeOver && answer.port)) return { other };
      formerPort = answer?.port;
      await other.closed;
    }
    // The host that left this socket is dead, whatever process has its id now.
    if (fs.existsSync(files.socket)) fs.rmSync(files.pid, { force: true });
    const early: Socket[] = [];
    let take = (connection: Socket) => void early.push(connection.unref().on("error", () => {}));
    process.on("exit", await listen(files.socket, (connection) => take(connection)));
    return {
      formerPort,
      accept(taker) {
        take = taker as typeof take;
        early.filter((connection) => !connection.destroyed).forEach(taker);
      },
    };
  });
}
