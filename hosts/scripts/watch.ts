/** `npm run watch`: `npm start` on the quick build, with an open page following every change in `web-client`. */
import path from "node:path";
import { watchWeb } from "../../web-client/build.ts";
import { root } from "./shell.mjs";
import { main as start } from "./start.ts";

export async function main(args: string[]): Promise<void> {
  process.env.DOCS_PROFILE ??= "dev";
  const host = await start(args);
  if (host) await watchWeb(path.join(root, "dist/web"), () => host.extensions.sync());
}
