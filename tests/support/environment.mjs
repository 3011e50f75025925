// Importing this cuts the test's process off from the developer's model keys, pi settings and skills.
import path from "node:path";
import { makeScratch, removeScratch } from "./scratch.mjs";

const KEPT =
  /^(PATH|TMPDIR|TZ|LANG|LC_.*|LD_LIBRARY_PATH|FONTCONFIG_.*|CHROMIUM|DOCS_.*|NODE_TEST_CONTEXT|ESBUILD_.*|TSX_.*)$/;

for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];

const home = makeScratch("home");
Object.assign(process.env, { HOME: home, PI_CODING_AGENT_DIR: path.join(home, "pi"), PI_OFFLINE: "1" });
process.on("exit", () => removeScratch(home));
