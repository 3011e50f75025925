// One host for a data folder, whoever starts first, and agents that go on through its restarts.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, eventually, like, mentions, PATIENCE_MS } from "../support/check.mjs";
import { Desk, run } from "../support/command.mjs";
import { PLAN } from "../support/texts.mjs";

const connected = (desk, agents) => eventually(() => answers(desk.request("GET", "/agents"), 200, { agents }));

test("two agents and the person work through a stop, a takeover and a kill, also where the path is long", async (t) => {
  const desk = new Desk(t, { "plan.md": PLAN }, { data: "long-".repeat(30) });
  const [a, b] = await Promise.all([desk.agent({ name: "A" }), desk.agent({ name: "B", older: true })]);
  const doc = await desk.notes.at("plan.md");
  await a.call("doc_edit", doc.edits(1, ["four", "five"]));
  const waiting = b.call("doc_list", { wait: PATIENCE_MS / 1000 });
  await connected(desk, [{ listening: false }, { listening: true }]);

  // The person's command takes the place of the agents' host, on its port.
  const { origin } = desk.login;
  const first = await desk.serve();
  assert.deepEqual([desk.pid, desk.login.origin], [first.child.pid, origin]);
  await connected(desk, [
    { name: "A", listening: false },
    { name: "B", listening: true },
  ]);
  await doc.rewrite(doc.text.replace("Monday", "Friday"));

  // What it leaves behind stops nobody: the waiting agent starts the next one.
  first.child.kill("SIGKILL");
  await first.ended;
  await connected(desk, [{ name: "A" }, { name: "B", listening: true }]);
  const thread = await doc.comment("five", "@agent is that enough?");
  mentions(await waiting, "is that enough?", thread.id);
  await b.call("doc_edit", { ...doc.edits(3, ["five", "six"]), thread: thread.id, reply: "Now it is." });
  await a.call("doc_edit", { ...doc.edits(3, ["Friday", "Sunday"]), allow_newer: true });

  like(await doc.history(), [{ name: "A" }, { name: "B" }, { author: "user" }, { name: "A" }, { author: "external" }]);
  like(await doc.thread(thread), { answered: true, ping: { name: "B" }, comments: [{}, { name: "B" }] });
  await Promise.all([a.client.close(), b.client.close()]);
  await eventually(() => assert.equal(desk.pid, undefined));
});

test("commands that start at once share one host, and a later one opens a file in it", async (t) => {
  const desk = new Desk(t, { "plan.md": PLAN });
  const both = await Promise.all([desk.serve(), desk.serve()]);
  assert.equal(both[0].address, both[1].address);
  like(await both.find(({ child }) => child.pid !== desk.pid).ended, { code: 0, stdout: /already running/ });

  const letters = path.join(desk.workspaces, "letters");
  fs.mkdirSync(letters);
  for (const name of ["one.md", "two.md", "three.txt"]) fs.writeFileSync(path.join(letters, name), "Dear all.\n");
  const listed = async () => {
    const { folders } = await answers(desk.request("GET", "/folders?all=1"), 200);
    return folders
      .find((folder) => folder.path === letters)
      ?.documents.map(({ name }) => name)
      .sort();
  };
  like(await desk.run([path.join(letters, "three.txt")]), { code: 1, stderr: /^.*three.txt cannot be opened.*\n$/ });
  const { address } = await desk.serve(path.join(letters, "one.md"));
  const { headers } = await fetch(address, { redirect: "manual" });
  assert.match(headers.get("location"), /^\/x\/pithagoras-docs\/documents\?folder=\w+&doc=\w+$/);
  assert.deepEqual(await listed(), ["one.md"]);
  await desk.serve(letters);
  assert.deepEqual(await listed(), ["one.md", "two.md"]);
});

test("every command has its help, and fails in one line", async () => {
  for (const command of [[], ["mcp"], ["connect"], ["hook"], ["export"], ["import"]]) {
    like(await run([...command, "--help"]), { code: 0, stdout: /Usage: pithagoras-docs [^]*--data <dir>/ });
    like(await run([...command, "--prot"]), { code: 1, stdout: "", stderr: /^[^\n]*--prot[^\n]*--help[^\n]*\n$/ });
  }
  for (const args of [["mcp", "nowhere"], ["mcp", ".", "."], ["connect", "vim"], ["export"], ["import", "no.docx"]]) {
    like(await run(args), { code: 1, stdout: "", stderr: /^[^\n]+\n$/ });
  }
});
