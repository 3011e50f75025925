// What a colleague does to a .docx, as changes of its XML, and a save in LibreOffice.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import zlib from "node:zlib";

export const NOTHING = { threads: 0, replies: 0, suggestions: 0, unplaced: 0 };
export const BODY = "word/document.xml";
const MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const DATE = "2026-01-05T10:00:00Z";

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const run = (style, words, tag = "w:t") => `<w:r>${style}<${tag} xml:space="preserve">${words}</${tag}></w:r>`;

/** An entry of a zip. Its `size` and `flags` can be changed, to make a file that lies. */
export function entry(name, content) {
  const gzip = zlib.gzipSync(content, { level: 1 });
  const [crc, size] = [gzip.readUInt32LE(gzip.length - 8), gzip.readUInt32LE(gzip.length - 4)];
  return { name, packed: gzip.subarray(10, -8), crc, size, flags: 0 };
}

export function zip(entries) {
  const [files, directory] = [[], []];
  const numbers = (...pairs) =>
    Buffer.concat(
      pairs.map(([bytes, value]) => {
        const field = Buffer.alloc(bytes);
        field.writeUIntLE(value, 0, bytes);
        return field;
      }),
    );
  let at = 0;
  for (const { name, packed, crc, size, flags } of entries) {
    const head = numbers(
      [2, 20],
      [2, flags],
      [2, 8],
      [4, 0],
      [4, crc],
      [4, packed.length],
      [4, size],
      [4, name.length],
    );
    directory.push(numbers([4, 0x02014b50], [2, 20]), head, numbers([4, 0], [6, 0], [4, at]), Buffer.from(name));
    files.push(numbers([4, 0x04034b50]), head, Buffer.from(name), packed);
    at += 30 + name.length + packed.length;
  }
  const [listed, count] = [Buffer.concat(directory), entries.length];
  const end = numbers([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listed.length], [4, at], [2, 0]);
  return Buffer.concat([...files, listed, end]);
}

/** A file that is open in the colleague's Word. */
export class Docx {
  parts = new Map();
  #id = 90_000;

  constructor(bytes) {
    let at = bytes.readUInt32LE(bytes.lastIndexOf("PK\x05\x06") + 16);
    while (bytes.readUInt32LE(at) === 0x02014b50) {
      const [name, extra, comment] = [28, 30, 32].map((field) => bytes.readUInt16LE(at + field));
      const local = bytes.readUInt32LE(at + 42);
      const start = local + 30 + bytes.readUInt16LE(local + 26) + bytes.readUInt16LE(local + 28);
      const packed = bytes.subarray(start, start + bytes.readUInt32LE(at + 20));
      const content = bytes.readUInt16LE(at + 10) ? zlib.inflateRawSync(packed) : packed;
      this.parts.set(bytes.toString("utf8", at + 46, at + 46 + name), content);
      at += 46 + name + extra + comment;
    }
  }

  static async of(doc, more = "") {
    const reply = await doc.ask("GET", `/export?format=docx${more}`);
    assert.equal(reply.status, 200, reply.asked);
    return new Docx(reply.bytes);
  }

  get bytes() {
    return zip([...this.parts].map(([name, content]) => entry(name, content)));
  }

  text(part = BODY) {
    return String(this.parts.get(part));
  }

  change(part, pattern, replacement) {
    const changed = this.text(part).replace(pattern, replacement);
    assert.notEqual(changed, this.text(part), `${part} has no ${pattern}`);
    this.parts.set(part, changed);
    return this;
  }

  withoutRecord() {
    this.parts.delete("docProps/custom.xml");
    return this;
  }

  #signed(by, id = this.#id++) {
    return `w:id="${id}" w:author="${escaped(by)}" w:date="${DATE}"`;
  }

  /** Cuts the first run that has `words`, and puts in their place what `middle` makes of the run's properties. */
  #around(words, middle) {
    const xml = this.text();
    const found = new RegExp(`(?<=<w:t(?: [^>]*)?>[^<]*)${words.replace(/[^\w ]/g, "\\$&")}`).exec(xml);
    assert.ok(found, `no run has ${words}`);
    const [head, tail] = [xml.slice(0, found.index), xml.slice(found.index + words.length)];
    const style = /<w:rPr>.*?<\/w:rPr>/.exec(head.slice(head.lastIndexOf("<w:r>")))?.[0] ?? "";
    this.parts.set(BODY, `${head}</w:t></w:r>${middle(style)}<w:r>${style}<w:t xml:space="preserve">${tail}`);
    return this;
  }

  /** Types `words` over `old`, as a tracked change if `by` is given. With `keep`, they are added after it. */
  type(old, words, by, { keep = false } = {}) {
    return this.#around(old, (style) => {
      const added = words ? run(style, escaped(words)) : "";
      const before = keep
        ? run(style, old)
        : by
          ? `<w:del ${this.#signed(by)}>${run(style, old, "w:delText")}</w:del>`
          : "";
      return before + (by && added ? `<w:ins ${this.#signed(by)}>${added}</w:ins>` : added);
    });
  }

  embolden(words, by) {
    const tracked = by ? `<w:rPrChange ${this.#signed(by)}><w:rPr/></w:rPrChange>` : "";
    return this.#around(words, () => run(`<w:rPr><w:b/>${tracked}</w:rPr>`, words));
  }

  #element(name, words) {
    const found = this.text().match(new RegExp(`<w:${name}[ >].*?</w:${name}>`, "gs"));
    return found.find((element) => element.includes(words));
  }

  #tracked(paragraph, tag, by) {
    const runs = paragraph.replace(/<w:r>.*?<\/w:r>/gs, (all) => `<w:${tag} ${this.#signed(by)}>${all}</w:${tag}>`);
    const marked = runs.replaceAll("</w:pPr>", () => `<w:rPr><w:${tag} ${this.#signed(by)}/></w:rPr></w:pPr>`);
    return tag === "del" ? marked.replace(/(<\/?w:)t\b/g, "$1delText") : marked;
  }

  /** Adds a paragraph like the one that has `near`, after it. */
  addParagraph(near, words, by) {
    const old = this.#element("p", near);
    const added = `<w:p>${/<w:pPr>.*?<\/w:pPr>/.exec(old)[0]}${run("", escaped(words))}</w:p>`;
    return this.change(BODY, old, () => old + (by ? this.#tracked(added, "ins", by) : added));
  }

  moveParagraph(words, after, by) {
    const [moved, target] = [this.#element("p", words), this.#element("p", after)];
    this.change(BODY, target, () => target + this.#tracked(moved, "moveTo", by));
    return this.change(BODY, moved, () => this.#tracked(moved, "moveFrom", by));
  }

  deleteRow(words, by) {
    const row = this.#element("tr", words);
    const marked = this.#tracked(row, "del", by).replace(/<w:trPr>.*?<\/w:trPr>/, "");
    return this.change(BODY, row, () =>
      marked.replace("<w:tc>", `<w:trPr><w:del ${this.#signed(by)}/></w:trPr><w:tc>`),
    );
  }

  #addComment(body, by, attributes) {
    const [id, word] = [this.#id++, "http://schemas.microsoft.com/office/word"];
    const parts = [
      ["comments", `<w:comments xmlns:w="${MAIN}" xmlns:w14="${word}/2010/wordml"></w:comments>`],
      ["commentsExtended", `<w15:commentsEx xmlns:w15="${word}/2012/wordml"></w15:commentsEx>`],
    ];
    for (const [name, empty] of parts.filter(([name]) => !this.parts.has(`word/${name}.xml`))) {
      this.parts.set(`word/${name}.xml`, empty);
      const link = `<Relationship Id="${name}" Type="${word}/relationships/${name}" Target="${name}.xml"/>`;
      this.change("word/_rels/document.xml.rels", "</Relationships>", `${link}$&`);
    }
    const comment = `<w:comment ${this.#signed(by, id)}><w:p w14:paraId="000${id}">${run("", escaped(body))}</w:p></w:comment>`;
    this.change("word/comments.xml", "</w:comments>", (end) => comment + end);
    this.change(
      "word/commentsExtended.xml",
      "</w15:commentsEx>",
      `<w15:commentEx w15:paraId="000${id}" ${attributes}/>$&`,
    );
    return id;
  }

  /** With `point`, the comment is on no words, just after these. */
  comment(words, body, by, { point = false } = {}) {
    const id = this.#addComment(body, by, 'w15:done="0"');
    const [start, end] = [`<w:commentRangeStart w:id="${id}"/>`, `<w:commentRangeEnd w:id="${id}"/>`];
    const reference = `<w:r><w:commentReference w:id="${id}"/></w:r>`;
    return this.#around(words, (style) => (point ? run(style, words) : start + run(style, words) + end) + reference);
  }

  #paragraphOf(words) {
    const comments = this.text("word/comments.xml").split("<w:comment ");
    return [...comments.find((comment) => comment.includes(words)).matchAll(/paraId="(\w+)"/g)].at(-1)[1];
  }

  reply(to, body, by) {
    const comments = this.text("word/comments.xml").split("<w:comment ");
    const [, parent] = /w:id="(\d+)"/.exec(comments.find((comment) => comment.includes(to)));
    const id = this.#addComment(body, by, `w15:paraIdParent="${this.#paragraphOf(to)}" w15:done="0"`);
    const twin = (mark) => mark + mark.replace(`"${parent}"`, `"${id}"`);
    this.change(BODY, `<w:commentRangeStart w:id="${parent}"/>`, twin);
    // A reply comes after the thread's other comments, which end in the same place.
    const ends = new RegExp(`<w:commentRangeEnd w:id="${parent}"/>.*?(?=<w:r>(?:(?!</w:r>).)*<w:t[ >]|</w:p>)`);
    return this.change(BODY, ends, `$&<w:commentRangeEnd w:id="${id}"/><w:r><w:commentReference w:id="${id}"/></w:r>`);
  }

  resolve(words) {
    const mark = new RegExp(`(w15:paraId="${this.#paragraphOf(words)}"[^>]*w15:done=)"0"`);
    return this.change("word/commentsExtended.xml", mark, '$1"1"');
  }
}

/** Each file as LibreOffice saves it after opening it. `folder` is an empty one to work in. */
export async function savedByLibreOffice(files, folder) {
  const names = files.map((bytes, index) => `${index}.docx`);
  names.forEach((name, index) => fs.writeFileSync(path.join(folder, name), files[index]));
  const profile = `-env:UserInstallation=${pathToFileURL(path.join(folder, "profile"))}`;
  for (let first = 0; first < names.length; first += 100) {
    const command = [profile, "--headless", "--convert-to", "docx", "--outdir", "saved"];
    await promisify(execFile)("soffice", [...command, ...names.slice(first, first + 100)], { cwd: folder });
  }
  return names.map((name) => fs.readFileSync(path.join(folder, "saved", name)));
}
