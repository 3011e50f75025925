// `pithagoras-docs connect`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { like } from "../support/check.mjs";
import { BIN, Desk } from "../support/command.mjs";

const serverOf = ({ notes, data }) => ({ command: process.execPath, args: [BIN, "mcp", notes.path, "--data", data] });

test("it writes after a yes, keeps all else, and changes nothing the second time", async (t) => {
  const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "lint" }] };
  const files = {
    ".mcp.json": '\ufeff{\r\n\t"mcpServers": { "other": { "command": "x" } }\r\n}',
    ".claude/settings.json": JSON.stringify({ model: "m", hooks: { PreToolUse: [theirs] } }),
  };
  const desk = new Desk(t, files, { data: "it's data" });
  const texts = () => Object.keys(files).map((file) => desk.notes.textAt(file));
  like(await desk.run(["connect", "claude"], { input: "n\n" }), { code: 0, stdout: /\.mcp\.json[^]*PreToolUse/ });
  like(await desk.run(["connect", "claude"]), { code: 1, stderr: /--yes/ });
  assert.deepEqual(texts(), Object.values(files));

  like(await desk.run(["connect", "claude"], { input: "y\n" }), { code: 0 });
  const [servers, settings] = texts();
  assert.match(servers, /^\ufeff\{\r\n\t"/);
  like(JSON.parse(servers.slice(1)), { mcpServers: { other: { command: "x" }, "pithagoras-docs": serverOf(desk) } });
  like(JSON.parse(settings), { model: "m", hooks: { PreToolUse: [theirs, { matcher: /Write\|Edit/ }] } });
  const [{ command }] = JSON.parse(settings).hooks.PostToolUse[0].hooks;
  assert.equal(
    execFileSync("sh", ["-c", `printf '%s\\n' ${command} | tail -1`], { encoding: "utf8" }),
    `${desk.data}\n`,
  );
  like(await desk.run(["connect", "claude"]), { code: 0, stdout: /already set up/ });

  like(await desk.run(["connect", "cursor", "--yes"]), { code: 0 });
  like(JSON.parse(desk.notes.textAt(".cursor/mcp.json")), { mcpServers: { "pithagoras-docs": serverOf(desk) } });
});

test("the other values of a JSON file stay as they are spelled, and an earlier entry is brought up to date", async (t) => {
  const start = '{\n    "id": 12345678901234567890,\n    "2": [1.0, "\\u00e9"],\n\n    "mcpServers": {\n';
  const end = '\n    },\n    "1": {"a":1e3}\n}';
  const ours = '        "pithagoras-docs": {"command": "old", "args": ["1", "2", "3", "4", "5"], "env": {}}';
  const desk = new Desk(t, { ".cursor/mcp.json": start + ours + end });
  like(await desk.run(["connect", "cursor", "-y"]), { code: 0 });
  const after = desk.notes.textAt(".cursor/mcp.json");
  assert.deepEqual([after.slice(0, start.length), after.slice(-end.length)], [start, end]);
  assert.deepEqual(JSON.parse(after).mcpServers, { "pithagoras-docs": { ...serverOf(desk), env: {} } });
});

test("Codex's file keeps its bytes, and an earlier entry is brought up to date", async (t) => {
  const before = '# Mine\nmodel = "m"\n[mcp_servers.other]\ncommand = "x"';
  const desk = new Desk(t, { ".codex/config.toml": before });
  const { command, args } = serverOf(desk);
  const ours = `command = "${command}"\nargs = ["${args.join('", "')}"]\n`;
  like(await desk.run(["connect", "codex", "-y"]), { code: 0 });
  assert.equal(
    desk.notes.textAt(".codex/config.toml"),
    `${before}\n\n[mcp_servers.pithagoras-docs]\n${ours}tool_timeout_sec = 3660\n`,
  );

  const around = (entry) => `[mcp_servers."pithagoras-docs"]\n${entry}enabled = true\n\n[other]\nargs = ["kept"]\n`;
  desk.notes.write(".codex/config.toml", around(`command = 'old'\nargs = [\n  "a]", # it's old\n]\n`));
  like(await desk.run(["connect", "codex", "-y"]), { code: 0 });
  assert.equal(desk.notes.textAt(".codex/config.toml"), around(ours));
});

test("a file that it cannot understand is named, and none is written", async (t) => {
  const desk = new Desk(t, {
    ".claude/settings.json": "{ // a comment\n}",
    ".codex/config.toml": "mcp_servers = {}\n",
  });
  like(await desk.run(["connect", "claude", "-y"]), { code: 1, stderr: /^\.claude\/settings\.json .*JSON\.\n$/ });
  like(await desk.run(["connect", "codex", "-y"]), { code: 1, stderr: /^\.codex\/config\.toml .*inline\.\n$/ });
  assert.deepEqual(fs.readdirSync(desk.notes.path).sort(), [".claude", ".codex"]);
});
