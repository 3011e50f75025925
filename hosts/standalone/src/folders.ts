// The folders that chats may work in.
import fs from "node:fs";
import path from "node:path";
import { isWithin } from "../../common/places.ts";
import { Refusal } from "./errors.ts";
import type { State } from "./state.ts";

export function realFolder(folder: string): string {
  if (!path.isAbsolute(folder)) throw new Refusal(400, `${folder} is not an absolute path`);
  if (!fs.existsSync(folder)) throw new Refusal(400, `There is no folder ${folder}`);
  if (!fs.statSync(folder).isDirectory()) throw new Refusal(400, `${folder} is a file, not a folder`);
  return fs.realpathSync(folder);
}

export class Folders {
  constructor(private readonly state: State) {}

  list() {
    return this.state.saved.folders;
  }

  add(folder: string) {
    const real = realFolder(folder);
    if (!this.list().includes(real)) {
      this.list().push(real);
      this.state.save();
    }
    return real;
  }

  forget(folder: string) {
    this.state.saved.folders = this.list().filter((known) => known !== folder);
    this.state.save();
  }

  allows(real: string) {
    return this.list().some((folder) => isWithin(folder, real));
  }
}
