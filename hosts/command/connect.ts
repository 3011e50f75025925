/** `pithagoras-docs connect`: an agent's settings for this project, shown and then written. */
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { BIN } from "../common/home.ts";
import { NAME } from "../common/places.ts";
import { realPlace } from "../common/real-place.ts";
import { AGENTS, type Setting } from "./agent-settings.ts";
import { existing, type Given } from "./options.ts";

/** The command by its name if it is installed for good, since that outlasts an update; else by its path. */
function program(): string[] {
  // npm puts these on the PATH only while it runs something.
  const lasting = (process.env.PATH ?? "").split(path.delimiter).filter((bin) => !bin.includes("node_modules"));
  const found = lasting.map((bin) => path.resolve(bin, NAME)).find((file) => fs.existsSync(file));
  return found && fs.realpathSync(found) === fs.realpathSync(BIN) ? [NAME] : [process.execPath, BIN];
}

function prepare({ file, shown, apply }: Setting) {
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
  const before = bytes.toString();
  try {
    if (!bytes.equals(Buffer.from(before)) || before.includes("\0")) throw new Error("it is not UTF-8");
    const mark = before.startsWith("\ufeff") ? "\ufeff" : "";
    return { file, shown, before, after: mark + apply(before.slice(mark.length)) };
  } catch (cause) {
    throw new Error(`${file} cannot be changed, and nothing was written: ${(cause as Error).message}.`, { cause });
  }
}

/** Whole or not at all, through a link, and with the rights that it had. */
function write(file: string, text: string): void {
  const real = realPlace(path.resolve(file));
  const temporary = `${real}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(real), { recursive: true });
  const mode = fs.statSync(real, { throwIfNoEntry: false })?.mode;
  fs.writeFileSync(temporary, text, { mode, flush: true });
  if (mode !== undefined) fs.chmodSync(temporary, mode);
  fs.renameSync(temporary, real);
}

async function agrees(): Promise<boolean> {
  process.stdout.write("Write this? [y/N] ");
  const lines = createInterface({ input: process.stdin });
  for await (const line of lines) return (process.stdin.destroy(), /^\s*y(es)?\s*$/i.test(line));
  console.log();
  throw new Error("Nothing was written, since no answer came: add --yes to write without asking.");
}

export async function connect({ positionals: [name = ""], data, namesData, yes }: Given): Promise<void> {
  if (!Object.hasOwn(AGENTS, name)) throw new Error(`Name the agent to connect: ${Object.keys(AGENTS).join(", ")}.`);
  const command = (...args: string[]) => [...program(), ...args, ...(namesData ? ["--data", data] : [])];
  const { settings, next } = AGENTS[name]({ mcp: command("mcp", existing(".")), hook: command("hook") });
  const changes = () => settings.map(prepare).filter(({ before, after }) => before !== after);
  const planned = changes();
  if (planned.length === 0) return console.log(`${settings.map(({ file }) => file).join(" and ")}: already set up.`);
  for (const { file, shown, before } of planned) {
    console.log(`${file} ${before ? "keeps all else, and gets" : "is made, with"}:\n\n${shown.replace(/^/gm, "  ")}\n`);
  }
  if (!yes && !(await agrees())) return console.log("Nothing was written.");
  // Again: the agent may have saved its settings while the question was open.
  for (const { file, after } of changes()) write(file, after);
  console.log(`Written. ${next}`);
}
