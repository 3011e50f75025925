// Run by the install tests on each installed command: an MCP client edits a plain note while a person types in it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { View } from "../browser/writing.mjs";
import { eventually, like, openPage, PLAN } from "../support/browser.mjs";
import { Desk } from "../support/command.mjs";

test("the installed command does its job", async (t) => {
  const page = await openPage(t, "about:blank");
  // Only now, since the browser needs its own.
  process.env.PATH = process.env.DOCS_COMMAND_PATH;
  for (const program of ["git", "cargo", "pi"]) assert.equal(spawnSync(program).error?.code, "ENOENT");

  const desk = new Desk(t, { "plan.md": PLAN }, { program: ["pithagoras-docs"] });
  const [{ address }, agent] = await Promise.all([desk.serve(), desk.agent()]);
  const doc = await desk.notes.at("plan.md");
  await page.goto(address);
  await page.locator("[data-document]").click();
  const view = new View(page);
  await view.select("harbour", { after: true });
  await Promise.all([
    view.type(" wall"),
    agent.call("doc_edit", { ...doc.edits(1, ["four", "six"]), allow_newer: true }),
  ]);
  await eventually(() => assert.equal(doc.text, PLAN.replace("harbour", "harbour wall").replace("four", "six")));
  like((await doc.ask("GET", "/changes")).body.changes, [{ name: "Agent A" }]);

  await page.getByRole("link", { name: "New chat" }).click();
  await page.getByText("This chat needs pi, which is not installed.").waitFor();
});
