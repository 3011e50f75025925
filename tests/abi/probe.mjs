// A package whose plugin is `probe.rs`, so that the server part can be tested apart from Documents.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildServer } from "../../hosts/scripts/build.ts";
import { libraryIn, outputFolder, THIS_PLATFORM } from "../../hosts/scripts/libraries.ts";
import { root } from "../../hosts/scripts/shell.mjs";

// The probe panics on purpose, which needs no trace.
process.env.RUST_BACKTRACE = "0";

const built = path.join(root, "dist/native", THIS_PLATFORM);
process.env.DOCS_PROFILE ??= "dev";
const examples = path.join(outputFolder(), "examples");
const builtFile = (stem) =>
  path.join(
    built,
    fs.readdirSync(built).find((name) => name.startsWith(stem)),
  );

export const PLUGINS = {
  documents: builtFile("plugin"),
  probe: libraryIn(examples, "probe"),
  otherVersion: libraryIn(examples, "other_version"),
};

/** Builds a package with that plugin into `folder`, or into a new one that goes away with the process. */
export async function packageWith(plugin, { folder, platform = THIS_PLATFORM } = {}) {
  if (!folder) {
    folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "docs-probe-")));
    process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  }
  const manifest = { name: "pithagoras-docs", type: "module", pi: {}, pithagoras: { server: "./dist/server.js" } };
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify(manifest));
  await buildServer(path.join(folder, "dist"), [{ platform, loader: builtFile("loader"), plugin }]);
  return folder;
}

/** The tests' stand-in portal, running the probe. `run` gives the outcomes of a batch, and the bytes read as texts. */
export async function withProbe() {
  process.env.DOCS_PACKAGE = await packageWith(PLUGINS.probe);
  const support = await import("../support/index.mjs");
  async function setUp(t, settings) {
    const { portal, site } = await support.setUp(t, settings);
    async function run(calls, more) {
      const batch = Buffer.from(JSON.stringify({ folder: site.path, stopAtError: false, calls, ...more }));
      const { outcomes, texts } = await support.answers(portal.request("POST", "/batch", batch), 200);
      return { outcomes: outcomes.map(({ Ok, Err }) => Ok ?? Err.code), errors: outcomes.map(({ Err }) => Err), texts };
    }
    return { portal, site, run, one: async (call, more) => (await run([call], more)).outcomes[0] };
  }
  return { ...support, setUp };
}
