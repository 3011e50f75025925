/** Compiles the first release's tests of `docs-core` against today's crate: what it exported has to stay. */
import fs from "node:fs";
import path from "node:path";
import { profile, targetFolder, WORKSPACE } from "./libraries.ts";
import { run } from "./shell.mjs";

const RELEASED = "33d9fe7";
/** The crates that those tests name. */
const CRATES = ["async_trait", "docs_core", "encoding_rs", "fastrand", "serde_json", "tempfile", "tokio"];

const folder = path.join(targetFolder(), "released");
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder, { recursive: true });
run("git", ["archive", `--output=${folder}/tests.tar`, RELEASED, "docs-core/tests", "fixtures"]);
run("tar", ["-xf", "tests.tar"], { cwd: folder });

// A package of its own would give the dependencies other features, and cargo would compile them all again.
const build = ["build", ...WORKSPACE, ...profile(), "--lib", "--examples", "--message-format=json-render-diagnostics"];
const artifacts = run("cargo", build, { stdio: [0, "pipe", 2], maxBuffer: 64 << 20 })
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ reason, target }) => reason === "compiler-artifact" && CRATES.includes(target.name))
  // A crate that a build script uses too is there twice. That copy is unoptimised, and gives way.
  .sort((a, b) => a.profile.opt_level.localeCompare(b.profile.opt_level));
const libraries = new Map<string, string>(artifacts.map(({ target, filenames }) => [target.name, filenames[0]]));
const linked = [...libraries].flatMap(([name, file]) => [
  `--extern=${name}=${file}`,
  `-Ldependency=${path.dirname(file)}`,
]);

const crate = path.join(folder, "docs-core");
for (const test of ["store", "text"]) {
  const options = ["--edition=2024", "--test", "--emit=metadata", "--cap-lints=allow", `--out-dir=${folder}`];
  run("rustc", [path.join(crate, "tests", test, "main.rs"), ...options, ...linked], {
    env: { ...process.env, CARGO_MANIFEST_DIR: crate },
  });
}
console.log(`The tests of ${RELEASED} compile.`);
