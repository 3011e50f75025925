/** The package's server part: starts the plugin and registers what its manifest declares. */
import { realpathSync } from "node:fs";
import { registerHooks } from "./hooks.ts";
import { Connection } from "./connection.ts";
import { loadPlugin } from "./native.ts";
import type { Portal } from "./portal.ts";
import type { Manifest } from "./protocol.ts";
import { registerRoutes } from "./routes.ts";
import { Runs } from "./runs.ts";
import { Services } from "./services/index.ts";
import { AgentSocket } from "./socket/index.ts";
import { Streams } from "./streams.ts";
import { registerTools } from "./tools.ts";
import { registerTurns } from "./turns.ts";
import { Wakes } from "./wakes.ts";

const DEFAULTS = { pollMs: 2000, pingMs: 25_000, wakeMs: 3000, wakeLimitMs: 120_000 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function readTimes(options: Partial<typeof DEFAULTS>) {
  const times = { ...DEFAULTS };
  for (const name of Object.keys(times) as (keyof typeof times)[]) {
    const value = options[name] ?? times[name];
    if (!(value >= 0)) throw new Error(`The option ${name} must be a number of milliseconds, not ${String(value)}`);
    times[name] = Math.min(Math.ceil(value), LONGEST_TIMER_MS);
  }
  return times;
}

export default function start(portal: Portal, options: Partial<typeof DEFAULTS> = {}): () => Promise<void> {
  const times = readTimes(options);
  const library = loadPlugin();
  const manifest = JSON.parse(library.manifest()) as Manifest;
  const log = (line: string) => portal.log(line);
  const streams = new Streams(times.pingMs);
  const runs = new Runs();
  const wakes = new Wakes(portal, runs);
  const services = new Services(portal, wakes, runs);
  const dataDir = realpathSync(portal.dataDir());
  const plugin = new Connection(
    library,
    { ...times, dataDir, executor: portal.executor === "host" ? "host" : "container" },
    {
      serve: (batch, parts) => services.serve(batch, parts),
      emit: (emit) => (emit.type === "log" ? log(emit.line) : streams.send(emit)),
      log,
    },
  );
  const socket = new AgentSocket(portal, dataDir, manifest, plugin);

  let stopped: Promise<void> | undefined;
  async function stopOnce() {
    streams.endAll();
    wakes.stop();
    runs.stop();
    try {
      await socket.stop().finally(() => plugin.stop());
    } finally {
      await services.close();
    }
  }
  const stop = () => (stopped ??= stopOnce());

  try {
    registerRoutes(portal, manifest.routes, plugin, streams);
    void socket.start();
    if (portal.executor === "host") {
      portal.chats.extend((pi, chat) => {
        registerTools(pi, chat.id, manifest.tools, plugin);
        registerHooks(pi, chat, manifest.hooks, plugin);
        if (manifest.hooks.turns) registerTurns(pi, chat.id, plugin);
        wakes.listen(pi, chat.id);
        runs.listen(pi);
      });
    }
  } catch (error) {
    stop().catch((cause) => plugin.report("Stopping", cause));
    throw error;
  }
  return stop;
}
