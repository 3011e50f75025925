// Other writers of a document's file that meet a save in the middle.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { channel } from "node:diagnostics_channel";
import fs from "node:fs";
import test from "node:test";
import { answers, eventually, like, MB, mentions, PLAN, setUp } from "../support/index.mjs";

/** Has `write` happen once, between the host's check and its rename. */
function inTheGap(portal, write) {
  portal.duringWrite = (file) => {
    portal.duringWrite = null;
    write(file);
  };
}

test("a write in the gap is a revision of its own, and the save is told the merged text", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  inTheGap(portal, (file) => fs.writeFileSync(file, PLAN.replace("nine", "five")));
  const markdown = PLAN.replace("Monday", "Friday").replace("nine", "five");
  await answers(doc.save(PLAN.replace("Monday", "Friday"), 1), 200, { revision: 3, merged: true, markdown });
  like(await doc.history(), [{ author: "external" }, { author: "user" }, {}]);
  await answers(doc.ask("GET", "/changes"), 200, { changes: [{ author: "external", before: "nine", text: "five" }] });
});

test("a write in the gap that clashes is a conflict, and both texts are in the history", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const [mine, theirs] = [PLAN.replace("Monday", "Friday"), PLAN.replace("Monday", "Sunday")];
  inTheGap(portal, (file) => fs.writeFileSync(file, theirs));
  await answers(doc.save(mine, 1), 409, { revision: 3, markdown: theirs });
  await answers(doc.ask("GET", "/revisions/2"), 200, { author: "user", markdown: mine });
  assert.equal(doc.text, theirs);
});

test("lines appended in the gap of every write keep their order", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const lines = ["one\n", "two\n", "three\n"];
  const left = [...lines];
  portal.duringWrite = (file) => left.length > 0 && fs.appendFileSync(file, left.shift());
  await answers(doc.save(PLAN.replace("Monday", "Friday"), 1), 200);
  assert.equal(doc.text, PLAN.replace("Monday", "Friday") + lines.join(""));
});

test("no line that a shell appends is lost while the page saves", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("# Log\n\nSaved 0 times.\n\nLines:\n");
  const script = 'for n in $(seq 100); do echo "line $n." >> "$1"; sleep 0.01; done';
  const shell = spawn("sh", ["-c", script, "sh", site.file(doc.name)]);
  let saves = 0;
  while (shell.exitCode === null) {
    const { markdown, revision } = await doc.read();
    await answers(doc.save(markdown.replace(/Saved \d+/, `Saved ${++saves}`), revision), 200);
  }
  const lines = Array.from({ length: 100 }, (_, n) => `line ${n + 1}.\n`);
  await eventually(async () => mentions((await doc.read()).markdown, `Saved ${saves} times.`, ...lines));
});

test("a program that opened the file before a save and writes after its answer is heard", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const stream = await doc.events();
  const old = fs.openSync(site.file(doc.name), "a");
  t.after(() => fs.closeSync(old));
  // The old file is watched for half a second more, which a slow machine can take to read the answer.
  const answered = channel("http.server.response.finish");
  const writeLate = ({ request }) => request.method === "PUT" && fs.writeSync(old, "\nA late line.\n");
  answered.subscribe(writeLate);
  t.after(() => answered.unsubscribe(writeLate));
  await answers(doc.save(PLAN.replace("Monday", "Friday"), 1), 200, { revision: 2 });
  await eventually(() => like(stream.all("revision").at(-1), { data: { revision: 3, author: "external" } }));
  assert.equal(doc.text, `${PLAN.replace("Monday", "Friday")}\nA late line.\n`);
});

test("an outside write during a save is kept", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  inTheGap(portal, (file) => fs.appendFileSync(file, "\nAdded from a shell.\n"));
  await answers(doc.save(PLAN.replace("Monday", "Friday"), 1), 200);
  await doc.read({ markdown: `${PLAN.replace("Monday", "Friday")}\nAdded from a shell.\n` });
});

for (const [what, base, appended] of [
  ["is not UTF-8", PLAN, Buffer.from("Grüße aus Köln\n", "latin1")],
  ["is too much for 1 MB together with the save", "A line of the text.\n\n".repeat(49_000), "y".repeat(15_000)],
])
  test(`a write during a save that ${what} is a conflict`, async (t) => {
    const { portal, site } = await setUp(t);
    const doc = await site.make(base);
    inTheGap(portal, (file) => fs.appendFileSync(file, appended));
    const mine = "Mine ".repeat(3000) + base;
    await answers(doc.save(mine, 1), 409, { revision: 3, parts: [{ mine }] });
    assert.ok(
      fs.readFileSync(site.file(doc.name)).equals(Buffer.concat([base, appended].map((it) => Buffer.from(it)))),
    );
  });

/** Has a file be empty just as it is first read, and runs `then` right after that. */
function caughtEmpty(site, name, then) {
  const { files } = site.portal;
  const { readBytes } = files;
  files.readBytes = (base, rel, options) => {
    if (!rel.endsWith(name)) return readBytes(base, rel, options);
    files.readBytes = readBytes;
    site.put(name, "");
    const read = readBytes(base, rel, options);
    then();
    return read;
  };
}

test("a file that is emptied and then filled past 1 MB is not taken in as empty", async (t) => {
  const { site } = await setUp(t, { pollMs: 0 });
  const doc = await site.make(PLAN);
  caughtEmpty(site, doc.name, () => site.put(doc.name, "x".repeat(MB + 1)));
  await answers(doc.ask("GET"), 409);
  assert.equal((await doc.history()).length, 1);
});

test("a new file that is empty and then renamed leaves no document behind", async (t) => {
  const { portal, site } = await setUp(t, { pollMs: 0 });
  await site.make(PLAN);
  site.put("draft.md", "");
  caughtEmpty(site, "draft.md", () => fs.renameSync(site.file("draft.md"), site.file("notes.md")));
  await site.listed();
  assert.deepEqual(site.names().sort(), ["notes.md", "plan.md"]);
  await answers(portal.request("GET", "/gone"), 200, { documents: [] });
});
