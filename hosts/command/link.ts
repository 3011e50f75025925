/** Connects to a data folder's plugin. If no host runs there, and it is not a portal's, one is started. */
import type { AgentCalls } from "../common/agent-calls.ts";
import type { HostCalls } from "../common/host-calls.ts";
import { agentFiles, hostFiles, isPortals } from "../common/places.ts";
import { Caller, isOutage, type Methods, Stopping } from "../common/rpc.ts";
import { connect } from "../common/unix-socket.ts";

const ATTEMPTS = 3;

export interface Target {
  data: string;
  /** A folder, or with `within` anything in one. */
  path: string;
  within?: boolean;
  /** Whether the standalone host adds it to its folders. */
  adds: boolean;
}

export type Link = ReturnType<AgentCalls["open"]> & { plugin: Caller<AgentCalls> };

async function open({ data, path, within, adds }: Target, starts: boolean): Promise<Link> {
  const callers: { close(): void }[] = [];
  const closeAll = () => callers.forEach((caller) => caller.close());
  const reach = async <Calls extends Methods<Calls>>(file: string) => {
    const socket = await connect(file);
    const caller = socket && new Caller<Calls>(socket);
    if (caller) callers.push(caller);
    return caller;
  };
  try {
    let host = await reach<HostCalls>(hostFiles(data).socket);
    let plugin = host ? undefined : await reach<AgentCalls>(agentFiles(data).socket);
    if (!host && !plugin) {
      if (isPortals(data)) {
        throw new Error(
          `The portal of ${data} is not running, or outside agents are switched off on its Documents page.`,
        );
      }
      if (!starts) throw new Stopping("No host is running.");
      host = await (await import("./background.ts")).startHost(data, () => reach<HostCalls>(hostFiles(data).socket));
    }
    await host?.call("open", { paths: adds ? [path] : [] });
    plugin ??= await reach<AgentCalls>(agentFiles(data).socket);
    if (!plugin) throw new Stopping(`Documents is not running in the host of ${data}: its page Extensions says why.`);
    void plugin.closed.then(closeAll);
    return { plugin, ...(await plugin.call("open", { path, within })) };
  } catch (error) {
    closeAll();
    throw error;
  }
}

/** Closing `plugin` lets go of the host too. */
export async function link(target: Target, { starts = true } = {}): Promise<Link> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await open(target, starts);
    } catch (error) {
      // The host that was reached may just have been stopping.
      if (!starts || !isOutage(error) || attempt === ATTEMPTS) throw error;
    }
  }
}
