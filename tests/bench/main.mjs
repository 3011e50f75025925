// `npm run bench [-- <group>...] [--check] [--minutes N]`. Each group has a process of its own, to measure alone.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { options, positionals } from "./table.mjs";

const USUAL = ["floor", "review", "history", "folders", "tree", "command", "word"];
const GROUPS = [...USUAL, "soak"];

const unknown = positionals.find((name) => !GROUPS.includes(name));
if (unknown) {
  console.error(`There is no group "${unknown}". There are: ${GROUPS.join(", ")}.`);
  process.exit(1);
}
const passed = [`--minutes=${options.minutes}`, ...(options.check ? ["--check"] : [])];
for (const group of positionals.length > 0 ? positionals : USUAL) {
  const file = fileURLToPath(new URL(`${group}.mjs`, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, file, ...passed], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
