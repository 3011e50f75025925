// `pithagoras-docs export` and `import`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { like, mentions } from "../support/check.mjs";
import { Desk } from "../support/command.mjs";
import { PLAN } from "../support/texts.mjs";

test("a note goes to Word and back, and nothing is written over unasked", async (t) => {
  const desk = new Desk(t, { "plan.md": PLAN, "broken.docx": "No Word file." });
  const oneLine = (words) => ({ code: 1, stderr: new RegExp(`^[^\\n]*${words}[^\\n]*\\n$`) });
  like(await desk.run(["export", "plan.md"]), { code: 0, stdout: /plan\.docx/ });
  assert.equal(fs.readFileSync(path.join(desk.notes.path, "plan.docx"), "latin1").slice(0, 2), "PK");
  like(await desk.run(["export", "plan.md"]), oneLine("there already"));
  like(await desk.run(["export", "plan.md", "plan.md"]), oneLine("ends in .docx"));
  like(await desk.run(["export", "plan.md", "-o", "copy.docx", "--since", "9"]), oneLine("evision"));

  like(await desk.run(["import", "plan.docx"]), {
    code: 0,
    stdout: /plan\.md got: threads 0, replies 0, suggestions 0/,
  });
  like(await desk.run(["import", "broken.docx", "plan.md"]), oneLine("Word"));
  const { stdout } = await desk.run(["import", "plan.docx", "."]);
  mentions(fs.readFileSync(/^Made (.*)$/m.exec(stdout)[1], "utf8"), "# Plan", "four volunteers");
  assert.equal(desk.notes.textAt("plan.md"), PLAN);
});

test("a renamed file finds the document it was exported from, and a stranger is said to be new", async (t) => {
  const desk = new Desk(t, { "plan.md": PLAN, "sub/b.md": "# B\n\nSome words.\n" });
  like(await desk.run(["export", "plan.md"]), { code: 0 });
  like(await desk.run(["export", "sub/b.md", "b-back.docx"]), { code: 0 });
  like(await desk.run(["import", "b-back.docx", "--dry"]), { code: 0, stdout: /sub\/b\.md would get: threads 0/ });
  like(await desk.run(["import", "b-back.docx"]), { code: 0, stdout: /^[^\n]*sub\/b\.md got: threads 0[^\n]*\n$/ });
  assert.ok(!fs.existsSync(path.join(desk.notes.path, "b-back.md")));

  const other = new Desk(t, { "broken.docx": "No Word file." });
  fs.copyFileSync(path.join(desk.notes.path, "b-back.docx"), path.join(other.notes.path, "b-back.docx"));
  like(await other.run(["import", "broken.docx"]), { code: 1, stderr: /Word/ });
  like(await other.run(["import", "b-back.docx", "--dry"]), { code: 1, stderr: /name that document/ });
  like(await other.run(["import", "b-back.docx"]), {
    code: 0,
    stdout: /^Made .*\n.*new document.*name it: import b-back\.docx <file\.md>\n$/,
  });
});
