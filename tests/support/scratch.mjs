import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** A new temporary folder, by its real path: a folder's id is made from that. */
export const makeScratch = (name) => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `docs-${name}-`)));

export const removeScratch = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
