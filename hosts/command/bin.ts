/** The `pithagoras-docs` command. The hook runs around each of an agent's tools, so it loads nothing else. */
import { hook } from "./hook.ts";

async function run(args: string[]): Promise<void> {
  if (args[0] === "hook" && (await hook(args.slice(1)))) return;
  await (await import("./main.ts")).main(args);
}

run(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
