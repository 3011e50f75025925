/** `pithagoras-docs [folder or file…]`: becomes the data folder's host, or hands the folders to the one that runs. */
import { spawn } from "node:child_process";
import type { HostCalls } from "../common/host-calls.ts";
import { isPortals } from "../common/places.ts";
import { type Caller, isOutage } from "../common/rpc.ts";
import { claim } from "../standalone/src/owner.ts";
import { DEFAULT_PORT, existing, type HostOptions } from "./options.ts";

function show(news: string, address: string, { browser }: HostOptions): void {
  console.log(`\n${news} Open:\n\n  ${address}\n`);
  if (!browser || !process.stdout.isTTY) return;
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  // Without a browser, the printed address has to do.
  spawn(program, [address], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}

async function openIn(other: Caller<HostCalls>, paths: string[], options: HostOptions): Promise<void> {
  const { pid, port } = await other.call("status", null);
  if (options.package || options.later || (options.port && options.port !== port)) {
    throw new Error(`Process ${pid} is using ${options.data} on port ${port}: stop it, or choose another with --data.`);
  }
  const { address } = await other.call("open", { paths });
  show(`Documents is already running, as process ${pid}.`, address, options);
}

export async function host(options: HostOptions) {
  const { data, background, later } = options;
  if (isPortals(data)) throw new Error(`${data} is a portal's data folder: choose another with --data.`);
  const paths = background || options.paths.length > 0 ? options.paths : [existing(".")];
  const claimed = await claim(data, { takeOver: !background });
  if ("other" in claimed) {
    try {
      if (!background) await openIn(claimed.other, paths, options);
    } catch (error) {
      if (isOutage(error)) throw new Error("The host is stopping: try again.");
      throw error;
    } finally {
      claimed.other.close();
    }
    return;
  }
  const { serve } = await import("../standalone/src/serve.ts");
  // A page that is open on the host that made way goes on with this one.
  const port = options.port || (claimed.formerPort ?? options.port ?? DEFAULT_PORT);
  const served = await serve(claimed, { data, port, paths, later, background, package: options.package });
  if (background) return served.host;
  const state = served.running
    ? "Documents is running"
    : "Documents is not running: the page Extensions says why. The host is up";
  show(`${state}, with its data in ${data}. Ctrl+C stops it.`, served.address, options);
  await served.checkModel();
  return served.host;
}
