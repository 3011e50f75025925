// Runs the host until a signal ends the process.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { startHost } from "./host.ts";
import type { Options } from "./options.ts";
import { codeOf, messageOf } from "./errors.ts";

const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
const EXIT_MS = 10_000;

/** The copy is made once, so what was written in it is still there at the next start. */
function copyOfSamples(data: string) {
  const copy = path.join(data, "Samples");
  if (!fs.existsSync(copy)) {
    fs.mkdirSync(data, { recursive: true, mode: 0o700 });
    fs.cpSync(path.join(REPOSITORY, "fixtures", "samples"), copy, { recursive: true });
  }
  return copy;
}

/** A folder's documents are those in its `documents`, which is easy to miss with a folder full of Markdown. */
function pointOutLooseFiles(folder: string) {
  const names = fs.readdirSync(folder);
  if (names.includes("documents") || !names.some((name) => /\.md$/i.test(name))) return;
  console.log(
    `Only the files in ${path.join(folder, "documents")} are documents. Move or upload Markdown files there.`,
  );
}

export async function serve(given: Options) {
  const { data, port, later } = given;
  const folders = given.folders.length > 0 ? given.folders : [copyOfSamples(data)];
  const packages = [given.package ?? REPOSITORY];
  const host = await startHost({ data, port, folders, packages, later, log: console.error }).catch((error) => {
    throw codeOf(error) === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
  });

  let stopping: Promise<void> | undefined;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      setTimeout(() => process.exit(1), EXIT_MS);
      stopping ??= host.close().then(
        () => process.exit(0),
        (error) => {
          console.error(messageOf(error));
          process.exit(1);
        },
      );
    });
  }
  folders.forEach(pointOutLooseFiles);
  const [{ running }] = host.extensions.list();
  const state = running
    ? "Documents is running"
    : "Documents is not running: the page Extensions says why. The host is up";
  console.log(`\n${state}, with its data in ${data}. Ctrl+C stops it. Open:\n\n  ${host.address}\n`);
  await host.agents.checkModel().catch((error) => console.error(`The agent cannot start: ${messageOf(error)}`));
  return host;
}
