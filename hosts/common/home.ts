import path from "node:path";
import { fileURLToPath } from "node:url";

/** The package's folder. This file lies as deep in it as the bundles of `dist/command` do. */
export const HOME = path.resolve(import.meta.filename ?? fileURLToPath(import.meta.url), "../../..");

/** The script behind the `pithagoras-docs` command. */
export const BIN = path.join(HOME, "dist/command/bin.cjs");
