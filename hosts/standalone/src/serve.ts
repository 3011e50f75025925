// Runs the host until a signal ends the process.
import { createHash } from "node:crypto";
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

/** A folder without `documents` is taken as it lies, unless the person has already chosen what to include. */
async function includeWhole({ origin, cookie }: Awaited<ReturnType<typeof startHost>>, name: string, folder: string) {
  if (fs.existsSync(path.join(folder, "documents"))) return;
  const id = createHash("sha256").update(folder).digest("hex").slice(0, 16);
  const headers = { cookie: `${cookie.name}=${cookie.value}`, "content-type": "application/json" };
  async function send(method: string, body?: object) {
    const response = await fetch(`${origin}/api/x/${name}/folders/${id}/include`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const answer = (await response.json()) as { paths: string[]; except: string[]; error?: string };
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }
  const { paths, except } = await send("GET");
  if (paths.length + except.length === 0) await send("PUT", { paths: [""] });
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
  const [{ running, name }] = host.extensions.list();
  for (const folder of running ? folders : []) {
    await includeWhole(host, name, folder).catch((error) =>
      console.error(`${folder} is not included: ${messageOf(error)}`),
    );
  }
  const state = running
    ? "Documents is running"
    : "Documents is not running: the page Extensions says why. The host is up";
  console.log(`\n${state}, with its data in ${data}. Ctrl+C stops it. Open:\n\n  ${host.address}\n`);
  await host.agents.checkModel().catch((error) => console.error(`The agent cannot start: ${messageOf(error)}`));
  return host;
}
