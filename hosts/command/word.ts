/** `pithagoras-docs export` and `import`: passes Word files to and from the plugin's routes. */
import fs from "node:fs";
import path from "node:path";
import type { RouteCall } from "../common/agent-calls.ts";
import { link, type Link } from "./link.ts";
import { existing, type Given } from "./options.ts";

const DOCX_BYTES = 50 << 20;

const isWord = (file: string) => /\.do[ct][xm]?$/i.test(file);
const withEnding = (file: string, ending: string) => path.format({ ...path.parse(file), base: "", ext: ending });

async function withLink(data: string, place: string, work: (opened: Link) => Promise<void>): Promise<void> {
  const opened = await link({ data, path: place, within: true, adds: true });
  await work(opened).finally(() => opened.plugin.close());
}

async function request({ plugin }: Link, call: RouteCall): Promise<Buffer> {
  const { status, body } = await plugin.call("route", call);
  const bytes = Buffer.from(body, "base64");
  if (status >= 400) throw new Error(JSON.parse(String(bytes)).error);
  return bytes;
}

const json = async <Answer>(opened: Link, call: RouteCall) => JSON.parse(String(await request(opened, call))) as Answer;

async function idOf(opened: Link, file: string): Promise<string> {
  const body = Buffer.from(JSON.stringify({ path: path.relative(opened.folder, file) })).toString("base64");
  return (await json<{ id: string }>(opened, { method: "post", path: "/open", body })).id;
}

export async function exportFile({ data, positionals: [source, second], since, author, ...given }: Given) {
  if (!source) throw new Error("Name the Markdown file to export.");
  const file = existing(source, "file");
  const named = given.output ?? second;
  const output = path.resolve(named ?? withEnding(source, ".docx"));
  if (!/\.docx$/i.test(output)) throw new Error(`The name of a Word file ends in .docx, and ${output} does not.`);
  // It may be the copy that a colleague sent back.
  if (!named && fs.existsSync(output)) throw new Error(`${output} is there already: name it, to write over it.`);
  existing(path.dirname(output), "folder");
  const query = { format: "docx", ...(given["no-comments"] && { comments: "0" }), since, author } as RouteCall["query"];
  await withLink(data, file, async (opened) => {
    const params = { id: await idOf(opened, file) };
    fs.writeFileSync(output, await request(opened, { method: "get", path: "/documents/:id/export", params, query }));
    console.log(`Wrote ${output}`);
  });
}

/** The file that a Word file was exported from, if the folder has it. */
async function originOf(opened: Link, body: string): Promise<string | null> {
  const found = await json<{ path: string | null }>(opened, { method: "post", path: "/documents/origin", body });
  return found.path && path.join(opened.folder, found.path);
}

export async function importFile({ data, positionals, dry }: Given) {
  const [source, named] = positionals.toSorted((a, b) => Number(isWord(b)) - Number(isWord(a)));
  if (!source) throw new Error("Name the Word file to import.");
  const file = existing(source, "file");
  if (fs.statSync(file).size > DOCX_BYTES) throw new Error(`${file} is larger than ${DOCX_BYTES >> 20} MB.`);
  const place = existing(named ?? [withEnding(file, ".md")].find((sibling) => fs.existsSync(sibling)) ?? ".");
  const isFolder = fs.statSync(place).isDirectory();
  const sent = { method: "post", body: fs.readFileSync(file, "base64") } as const;
  const query = { name: path.basename(file), ...(dry && { dry: "1" }) };
  await withLink(data, place, async (opened) => {
    const target = isFolder ? !named && (await originOf(opened, sent.body)) : place;
    if (!target) {
      if (dry) throw new Error("--dry counts what a document would get: name that document.");
      const made = await json<{ path: string; lost: string[] }>(opened, { ...sent, path: "/documents/import", query });
      console.log([`Made ${path.join(opened.folder, made.path)}`, ...made.lost].join("\n"));
      if (!named)
        console.log(
          `That is a new document. To bring the changes to one you have, name it: import ${source} <file.md>`,
        );
      return;
    }
    const call = { ...sent, path: "/documents/:id/import", params: { id: await idOf(opened, target) }, query };
    const counts = Object.entries(await json<Record<string, number>>(opened, call));
    console.log(`${target} ${dry ? "would get" : "got"}: ${counts.map(([what, n]) => `${what} ${n}`).join(", ")}`);
  });
}
