import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Folders, realFolder } from "./folders.ts";
import { type Chat, type ChatStatus, UNTITLED } from "./protocol.ts";
import { Refusal } from "./errors.ts";
import type { State } from "./state.ts";
import { Transcript } from "./transcript.ts";

const MAX_TITLE = 200;

export class Chats {
  readonly #transcripts = new Map<string, Transcript>();

  constructor(
    private readonly state: State,
    private readonly folders: Folders,
  ) {
    for (const chat of state.saved.chats) if (chat.status === "running") chat.status = "interrupted";
  }

  list(): Chat[] {
    return this.state.saved.chats.map((chat) => ({ ...chat }));
  }

  get(id: string): Chat | undefined {
    const chat = this.state.saved.chats.find((each) => each.id === id);
    return chat && { ...chat };
  }

  require(id: string): Chat {
    const chat = this.get(id);
    if (!chat) throw new Refusal(404, "There is no such chat");
    return chat;
  }

  create(title: string, workspace: string): Chat {
    const real = realFolder(workspace);
    if (!this.folders.allows(real)) throw new Refusal(400, `${workspace} is not one of this host's folders`);
    const id = randomBytes(8).toString("hex");
    this.state.saved.chats.push({
      id,
      title: title.trim().slice(0, MAX_TITLE) || UNTITLED,
      workspace: real,
      status: "idle",
    });
    this.state.save();
    return this.require(id);
  }

  /** Adds a folder, with a first chat if it has none: extensions know a folder by its chats. */
  openFolder(folder: string): Chat {
    const real = this.folders.add(folder);
    return this.list().find((chat) => chat.workspace === real) ?? this.create(UNTITLED, real);
  }

  update(id: string, change: { title: string } | { status: ChatStatus }) {
    this.state.saved.chats = this.state.saved.chats.map((chat) => (chat.id === id ? { ...chat, ...change } : chat));
    this.state.save();
  }

  remove(id: string) {
    fs.rmSync(this.home(id), { recursive: true, force: true });
    this.#transcripts.delete(id);
    this.state.saved.chats = this.state.saved.chats.filter((chat) => chat.id !== id);
    this.state.save();
  }

  /** The real path of the folder that the chat works in. */
  folder(id: string): string {
    const { workspace } = this.require(id);
    if (!fs.existsSync(workspace)) {
      throw Object.assign(new Refusal(409, `The folder ${workspace} is gone`), { code: "missing" });
    }
    return fs.realpathSync(workspace);
  }

  /** Where the chat's transcript and pi's record of it are kept. */
  home(id: string): string {
    return path.join(this.state.data, "chats", this.require(id).id);
  }

  transcript(id: string): Transcript {
    const transcript = this.#transcripts.get(id) ?? new Transcript(path.join(this.home(id), "transcript.jsonl"));
    this.#transcripts.set(id, transcript);
    return transcript;
  }
}
