// Runs the host until a signal ends the process or, in the background, until nobody uses it.
import { setTimeout as sleep } from "node:timers/promises";
import type { HostCalls } from "../../common/host-calls.ts";
import { HOME } from "../../common/home.ts";
import { Responder, Stopping } from "../../common/rpc.ts";
import { codeOf, messageOf } from "./errors.ts";
import { startHost } from "./host.ts";
import { openPaths } from "./opening.ts";
import type { Ownership } from "./owner.ts";

const EXIT_MS = 10_000;
/** Long enough for a page to reload, and for the next of an agent's hooks. */
const LINGER_MS = 5000;
const PI_AFTER_MS = 1500;

type Options = { data: string; port: number; paths: string[]; package?: string; later: boolean; background: boolean };

export async function serve(ownership: Ownership, { data, port, paths, later, background, ...given }: Options) {
  const packages = [given.package ?? HOME];
  const options = { data, port, folders: [], packages, later, background, log: console.error };
  const host = await startHost(options).catch((error) => {
    throw codeOf(error) === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
  });

  let stopping: Promise<void> | undefined;
  function stop() {
    setTimeout(() => process.exit(1), EXIT_MS);
    stopping ??= host.close().then(
      () => process.exit(0),
      (error) => {
        console.error(messageOf(error));
        process.exit(1);
      },
    );
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);

  const isChatRunning = () => host.chats.list().some(({ status }) => status === "running");
  let users = 0;
  let linger: NodeJS.Timeout | undefined;
  function stopIfUnused() {
    clearTimeout(linger);
    if (background && users === 0) linger = setTimeout(() => (isChatRunning() ? stopIfUnused() : stop()), LINGER_MS);
  }
  /** Counts a command's connection, or a page's request, while it lasts. */
  function count(user: NodeJS.EventEmitter) {
    users++;
    stopIfUnused();
    user.once("close", () => (users--, stopIfUnused()));
  }

  // Loading pi takes seconds. A host in the background leaves it until a page asks, and the documents come first.
  let checked: Promise<void> | undefined;
  const checkModel = () =>
    (checked ??= sleep(PI_AFTER_MS)
      .then(() => (stopping ? undefined : host.agents.checkModel()))
      .catch((error) => console.error(`The agent cannot start: ${messageOf(error)}`)));
  host.server.on("request", (request, response) => {
    count(response);
    if (request.url === "/api/host/overview") void checkModel();
  });

  /** A command then waits for the connection's end, and starts the next host. */
  const refuseIfStopping = () => (stopping ? new Promise<never>(() => {}) : undefined);
  const calls: HostCalls = {
    status: async () => refuseIfStopping() ?? { pid: process.pid, port: host.port },
    open: async ({ paths }) =>
      refuseIfStopping() ?? {
        address: await openPaths(host, paths).catch((error) => Promise.reject(stopping ? new Stopping() : error)),
      },
    makeWay: async () => {
      if (!stopping && (!background || isChatRunning())) return {};
      setImmediate(stop);
      return { port: host.port };
    },
  };

  const address = await openPaths(host, paths).catch(async (error) => {
    await host.close();
    throw error;
  });
  ownership.accept((socket) => {
    count(socket);
    new Responder(socket, calls);
  });
  stopIfUnused();
  return { host, address, checkModel, running: host.extensions.list()[0].running };
}
