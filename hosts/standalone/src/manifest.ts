// Reads a package's manifest by the portal's rules.
import fs from "node:fs";
import path from "node:path";
import { isWithin } from "../../common/places.ts";
import { messageOf, Refusal } from "./errors.ts";

const NPM_NAME = /^(@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/;

export type Manifest = {
  name: string;
  version?: string;
  description?: string;
  server?: string;
  client?: string;
  style?: string;
};

type PackageJson = {
  name?: unknown;
  version?: unknown;
  description?: unknown;
  pi?: unknown;
  pithagoras?: Record<string, unknown>;
};

/** The parts are real paths. One that is not a file inside the package is left out. */
export function readManifest(home: string): Manifest {
  let json: PackageJson;
  try {
    json = { ...(JSON.parse(fs.readFileSync(path.join(home, "package.json"), "utf8")) as PackageJson) };
  } catch (error) {
    throw new Refusal(400, `${home} has no readable package.json: ${messageOf(error)}`);
  }
  const { name, version, description, pithagoras } = json;
  if (typeof name !== "string" || !NPM_NAME.test(name))
    throw new Refusal(400, `The package in ${home} has no npm name`);
  if (!json.pi || !pithagoras)
    throw new Refusal(400, `${name} is no extension: its package.json needs "pi" and "pithagoras"`);

  const fileIn = (folder: string, named: unknown) => {
    const file = typeof named === "string" && path.resolve(home, named);
    if (!file || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
    const real = fs.realpathSync(file);
    return isWithin(folder, real) ? real : undefined;
  };
  const server = fileIn(home, pithagoras.server);
  const named = fileIn(home, pithagoras.client);
  const client = named && path.dirname(named) !== home ? named : undefined;
  if (!server && !client)
    throw new Refusal(400, `${name} is not built: the files that its package.json names are missing`);
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  const style = client && fileIn(path.dirname(client), pithagoras.style);
  return { name, version: text(version), description: text(description), server, client, style };
}

/** Changes when the file does. Like the portal, the host looks at the entry file alone. */
export function revisionOf(file: string): string {
  const stat = fs.statSync(file, { throwIfNoEntry: false });
  return `${Math.floor(stat?.mtimeMs ?? 0)}-${stat?.size ?? 0}`;
}
