// The entry of every npm script. It is plain JavaScript because on a fresh clone nothing is installed yet.
import { installDependencies, root, Stop } from "./shell.mjs";

const [script, ...args] = process.argv.slice(2);

try {
  if (Number.parseInt(process.versions.node) < 20)
    throw new Stop(`Node 20 or newer is needed, not ${process.version}.`);
  const wanted = script !== "prepare" || (await import("./prepare.mjs")).shouldBuild();
  if (wanted) {
    installDependencies(root);
    (await import("tsx/esm/api")).register();
    const { main } = await import(`./${script === "prepare" ? "build" : script}.ts`);
    await main(args);
  }
} catch (error) {
  if (!(error instanceof Stop) && !error.code?.startsWith?.("ERR_PARSE_ARGS")) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
