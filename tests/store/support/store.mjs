// A store as other programs see it: git on its history, SQLite on its database.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { answers } from "../../support/index.mjs";

const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

// In a process of its own: closing the database in this one would drop the extension's locks on it.
const RUN_SQL = `
import json, os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.row_factory = sqlite3.Row
db.execute("PRAGMA foreign_keys = ON")
print(json.dumps([dict(row) for row in db.execute(sys.argv[2], json.loads(sys.argv[3]))]), flush=True)
os._exit(0) if sys.argv[4] == "killed" else db.close()
`;

export const identity = (file) => {
  const { dev, ino } = fs.statSync(file, { bigint: true });
  return { dev: String(dev), ino: String(ino) };
};

/** Why `GET /folders` says that the project's documents cannot be opened. */
export async function problemOf(site) {
  const { problems = [] } = await answers(site.portal.request("GET", "/folders"), 200);
  return problems.find(({ id }) => id === site.id);
}

export class Store {
  constructor(at) {
    this.path = at;
  }

  static of(site) {
    return new Store(path.join(site.portal.dataDir, site.id));
  }

  file(name) {
    return path.join(this.path, name);
  }

  /** Every file in the store, by its path from there. */
  files() {
    return fs
      .readdirSync(this.path, { recursive: true })
      .filter((name) => fs.lstatSync(this.file(name), { throwIfNoEntry: false })?.isFile());
  }

  /** `killed` leaves the write-ahead log as it is, instead of folding it into the database. */
  sql(statement, values = [], { killed = false } = {}) {
    const rest = [this.file("docs.sqlite"), statement, JSON.stringify(values), killed ? "killed" : "closed"];
    return JSON.parse(execFileSync("python3", ["-c", RUN_SQL, ...rest], { encoding: "utf8" }));
  }

  git(words, input) {
    const who = ["-c", "user.name=Pithagoras Docs", "-c", "user.email=docs@pithagoras.invalid"];
    const options = { env: GIT_ENV, input, encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync("git", ["--git-dir", this.file("git"), ...who, ...words], options);
    assert.ok(status === 0 && !/^(error|warning)/m.test(stderr), `git ${words.join(" ")}: ${stdout}${stderr}`);
    return stdout.trimEnd();
  }

  fsck() {
    this.git(["fsck", "--strict", "--full"]);
  }

  /** Commits a revision with the steps and trailers of the original extension. */
  commit({ id, name, revision, text }) {
    const blob = this.git(["hash-object", "-w", "--stdin"], text);
    this.git(["read-tree", "main"]);
    this.git(["update-index", "--add", "--cacheinfo", "100644", blob, name]);
    const message = `Save ${name}\n\nDoc-Id: ${id}\nDoc-Name: ${name}\nRevision: ${revision}\nAuthor: user\n`;
    const sha = this.git(["commit-tree", this.git(["write-tree"]), "-p", "main"], message);
    this.git(["update-ref", "-m", "pithagoras-docs", "refs/heads/main", sha]);
    return { sha, blob };
  }
}
