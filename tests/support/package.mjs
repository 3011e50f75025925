// The built package under test: this repository, unless DOCS_PACKAGE names another folder.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const PACKAGE = fs.realpathSync(process.env.DOCS_PACKAGE ?? REPOSITORY);
export const manifest = JSON.parse(fs.readFileSync(path.join(PACKAGE, "package.json"), "utf8"));

/** Options for the server part that keep waits short. */
export const FAST = { pollMs: 100, wakeMs: 50, wakeLimitMs: 60_000, pingMs: 25_000 };
