// The lint of imports, on a small page that breaks each rule once.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { REPOSITORY } from "../support/package.mjs";
import { makeScratch, removeScratch } from "../support/scratch.mjs";

const PAGE = {
  "lib/a.ts": 'import type { B } from "./b.ts"; export type A = B[];',
  "lib/b.ts": 'import type { A } from "./a.ts"; export type B = { a: A };',
  "editor/keys/a.ts": 'import "../views/b.ts";',
  "editor/keys/b.ts": "",
  "editor/views/a.ts": 'import "../keys/b.ts";',
  "editor/views/b.ts": "",
  "features/list/a.ts": 'import "../search/a.ts"; import "./b.ts";',
  "features/list/b.ts": 'import "../../lib/a.ts";',
  "features/search/a.ts": "",
  "ui/a.ts": 'await import("../session/a.ts");',
  "session/a.ts": "",
  "app/a.ts": 'import "../loose.ts";',
  "loose.ts": "",
};

test("cycles, a feature's import of another, and imports against the layers fail the lint", (t) => {
  const cwd = makeScratch("imports");
  t.after(() => removeScratch(cwd));
  for (const [name, source] of Object.entries(PAGE)) {
    const file = path.join(cwd, "web-client/src", name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, source);
  }
  const options = ["--config", path.join(REPOSITORY, ".dependency-cruiser.js"), "web-client/src"];
  const { status, stdout } = spawnSync(path.join(REPOSITORY, "node_modules/.bin/depcruise"), options, { cwd });
  assert.notEqual(status, 0);
  const broken = [...String(stdout).matchAll(/error (\S+): web-client\/src\/(\w+)/g)].map(
    ([, rule, layer]) => `${layer}: ${rule}`,
  );
  assert.deepEqual([...new Set(broken)].sort(), [
    "app: every-folder-is-a-layer",
    "editor: no-cycle-of-folders",
    "features: no-feature-imports-another",
    "lib: no-cycle-of-files",
    "ui: ui-imports-no-layer-above",
  ]);
});
