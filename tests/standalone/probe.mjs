// Extensions of the tests' own, so that the host is tested apart from Documents.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const PROBE = fileURLToPath(new URL("probe", import.meta.url));

/** A package with only a server part, whose source is `server`. Gives its folder. */
export function writePackage(parent, folder, server) {
  const home = path.join(parent, folder);
  fs.mkdirSync(home, { recursive: true });
  const manifest = { name: "@scope/tiny", type: "module", pi: {}, pithagoras: { server: "./server.js" } };
  fs.writeFileSync(path.join(home, "package.json"), JSON.stringify(manifest));
  fs.writeFileSync(path.join(home, "server.js"), server);
  return home;
}
