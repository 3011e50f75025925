// The command's own costs: a tool through MCP, the hook on other files, and the start on many notes.
import assert from "node:assert/strict";
import { once } from "node:events";
import path from "node:path";
import { answers, eventually, like } from "../support/check.mjs";
import { withCleanUp } from "../support/clean-up.mjs";
import { connectAgent, Desk, run } from "../support/command.mjs";
import { Host } from "../support/host.mjs";
import { text } from "./setting.mjs";
import { heading, median, row } from "./table.mjs";

const RUNS = 40;
const NOTES = 1000;

/** Times two jobs turn by turn. Each gives its own time. */
async function ratio(name, job, against) {
  const [ours, theirs] = [[], []];
  for (let turn = -10; turn < RUNS; turn++) {
    const times = [await job(), await against()];
    if (turn >= 0) [ours, theirs].forEach((list, side) => list.push(times[side]));
  }
  row(name, 1.5, median(ours), median(theirs), median(ours) / median(theirs));
}

async function took(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

heading("The command", "ms", "against", "ratio");

await withCleanUp(async (t) => {
  const host = await Host.open(t, { options: { pollMs: 0 } });
  const data = path.join(host.root, "data");
  const agent = await connectAgent(data, host.site.path);
  t.after(() => agent.client.close());

  for (const size of [10_000, 100_000]) {
    const doc = await host.site.make(`${text(size)}\nEdit number 1.\n`, `${size}.md`);
    let revision = 1;
    const edit = (call) => () =>
      took(() => call("doc_edit", doc.edits(revision, [`number ${revision}.`, `number ${++revision}.`])));
    // The chat's side is the tool alone, without the time that pi takes around it.
    await ratio(`doc_edit on ${size / 1000} KB: MCP / a chat's tool`, edit(agent.call), edit(host.tool.bind(host)));
  }

  const command = (args, options) => () => took(async () => like(await run(args, options), { code: 0, stderr: "" }));
  const bareNode = command(["-e", ""], { program: [process.execPath] });
  for (const name of ["main.rs", "README.md"]) {
    const tool_input = { file_path: path.join(host.site.path, name), content: text(2000) };
    const event = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", tool_name: "Write", tool_input });
    await ratio(
      `hook on ${name}, no document / node -e ""`,
      command(["hook", "--data", data], { input: event }),
      bareNode,
    );
  }
});

heading("The start", "ms");

await withCleanUp(async (t) => {
  const notes = Array.from({ length: NOTES }, (_, n) => [`part-${n % 20}/n${n}.md`, text(4000, n * 700)]);
  const desk = new Desk(t, Object.fromEntries(notes));
  const listed = async () =>
    assert.equal((await answers(desk.notes.ask("GET", "/documents"), 200)).documents.length, NOTES);
  const times = [];
  for (let starts = 0; starts <= 5; starts++) {
    let command;
    const time = await took(async () => {
      command = desk.start(["--port", "0"]);
      await once(command.child.stdout, "data");
      await (starts === 0 ? eventually(listed) : listed());
    });
    if (starts > 0) times.push(time);
    command.child.kill();
    await command.ended;
  }
  row(`until ${NOTES} known notes are listed`, 1000, median(times));
});
