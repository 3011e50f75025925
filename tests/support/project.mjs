// A project folder with a chat in it, and its documents, as a test works with them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { answers } from "./check.mjs";

export const folderId = (dir) => createHash("sha256").update(dir).digest("hex").slice(0, 16);

export class Project {
  constructor(portal, name) {
    this.portal = portal;
    this.path = path.join(portal.workspaces, name);
    this.dir = path.join(this.path, "documents");
    this.id = folderId(this.path);
    this.route = `/folders/${this.id}/documents`;
    fs.mkdirSync(this.path, { recursive: true });
    fs.chmodSync(this.path, portal.sandbox ? 0o777 : 0o755);
    this.chat = portal.addChat(this.path);
  }

  get agent() {
    return this.portal.agent(this.chat.id);
  }

  file(name) {
    return path.join(this.dir, name);
  }

  /** Writes a file behind the extension's back. */
  put(name, content) {
    fs.mkdirSync(this.dir, { recursive: true });
    fs.writeFileSync(this.file(name), content);
  }

  text(name) {
    return fs.readFileSync(this.file(name), "utf8");
  }

  /** Writes a file anywhere in the folder, behind the extension's back. */
  write(place, content) {
    fs.mkdirSync(path.dirname(path.join(this.path, place)), { recursive: true });
    fs.writeFileSync(path.join(this.path, place), content);
  }

  textAt(place) {
    return fs.readFileSync(path.join(this.path, place), "utf8");
  }

  ask(method, tail, body) {
    return this.portal.request(method, `/folders/${this.id}${tail}`, body);
  }

  /** Writes these files, by their paths, and includes the whole folder. */
  async include(files = {}) {
    Object.entries(files).forEach((file) => this.write(...file));
    await answers(this.ask("PUT", "/include", { paths: [""] }), 200);
  }

  /** Its documents at any depth. */
  async all() {
    return (await answers(this.ask("GET", "/documents"), 200)).documents;
  }

  /** The document with this path from the folder. */
  async at(place) {
    const found = (await this.all()).find((listed) => listed.path === place);
    assert.ok(found, `${place} is not listed`);
    return this.doc(found.id, path.relative("documents", place));
  }

  names() {
    return fs.existsSync(this.dir) ? fs.readdirSync(this.dir).sort() : [];
  }

  post(body) {
    return this.portal.request("POST", this.route, body);
  }

  upload(name, markdown) {
    return this.portal.request("POST", `${this.route}/upload`, { name, markdown });
  }

  /** The folder's documents as `GET /folders` lists them. */
  async listed() {
    const { folders } = await answers(this.portal.request("GET", "/folders"), 200);
    return folders.find((folder) => folder.id === this.id)?.documents ?? [];
  }

  doc(id, name) {
    return new Doc(this, id, name);
  }

  /** The listed document with this file name. */
  async find(name) {
    const found = (await this.listed()).find((listed) => listed.name === name);
    assert.ok(found, `${name} is not listed`);
    return this.doc(found.id, name);
  }

  /** A document with exactly this text, at revision 1. */
  async make(markdown, name = "plan.md") {
    const made = await answers(this.upload(name, markdown), 201);
    return this.doc(made.id, made.name);
  }
}

export class Doc {
  constructor(project, id, name) {
    Object.assign(this, { project, id, name, route: `${project.route}/${id}` });
  }

  ask(method, tail = "", body) {
    return this.project.portal.request(method, this.route + tail, body);
  }

  /** The file's text on disk. */
  get text() {
    return this.project.text(this.name);
  }

  read(wanted) {
    return answers(this.ask("GET"), 200, wanted);
  }

  save(markdown, base) {
    return this.ask("PUT", "", { markdown, base });
  }

  /** Saves on top of whatever revision the document is at. */
  async rewrite(markdown) {
    return answers(this.save(markdown, (await this.read()).revision), 200);
  }

  async history() {
    return (await answers(this.ask("GET", "/history"), 200)).revisions;
  }

  events() {
    return this.project.portal.stream(`${this.route}/events`);
  }

  async threads() {
    return (await answers(this.ask("GET", "/threads"), 200)).threads;
  }

  async thread({ id }) {
    return (await this.threads()).find((thread) => thread.id === id);
  }

  /** Starts a thread as the page does, on the first place of `quote` from `from` on. */
  async comment(quote, body = "A note.", { from = 0, ...more } = {}) {
    const { markdown, revision } = await this.read();
    const start = markdown.indexOf(quote, from);
    const end = start + quote.length;
    const whole = (part) => part.replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "");
    const around = {
      prefix: whole(markdown.slice(Math.max(0, start - 32), start)),
      suffix: whole(markdown.slice(end, end + 32)),
    };
    return answers(this.ask("POST", "/threads", { base: revision, quote, start, ...around, body, ...more }), 201);
  }

  /** Starts a thread whose comment is addressed to the project's chat. */
  askAgent(quote, body = "@agent please look") {
    return this.comment(quote, body, { chat: this.project.chat.id });
  }

  on(thread, method, tail = "", body) {
    return this.ask(method, `/threads/${thread.id}${tail}`, body);
  }

  reply(thread, body, more) {
    return this.on(thread, "POST", "/comments", { body, ...more });
  }

  /** Arguments for `doc_edit`, from `[quote, replacement]` pairs. */
  edits(revision, ...pairs) {
    return {
      id: this.id,
      expected_revision: revision,
      edits: pairs.map(([quote, replacement]) => ({ quote, replacement })),
    };
  }
}
