import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openHost, PLAN } from "../support/browser.mjs";
import { button, reads, shows } from "./seeing.mjs";

const FILLER = "Nothing of note happened on this day.\n\n".repeat(80);
const files = {
  "documents/plan.md": PLAN,
  "documents/log.md": `# Log 😀\r\n\r\n${FILLER}We reached the **HARBOUR** at <b>dusk</b>.\r\n\r\n港に着いた。\r\n`,
};
const field = (scope) => scope.getByRole("searchbox", { name: "Search the documents" });
const matches = (scope) => scope.locator(".pd-hit mark");
const selected = (page, words) =>
  eventually(async () => assert.equal(await page.evaluate("getSelection().toString()"), words));

test("the Documents page searches every folder as one types, and a hit opens at its words", async (t) => {
  const host = await openHost(t, { files });
  const { page } = host;
  await host.addFolder("yard").make("# Yard\n\nThe harbourmaster called.\n");
  await host.openList();
  await field(page).pressSequentially("harbour");
  await reads(matches(page.getByRole("group", { name: "Log" })), ["HARBOUR"]);
  await page.getByText("3 documents found").waitFor();
  await shows(page, "We reached the HARBOUR at <b>dusk</b>.");
  await host.axe();

  await page.getByRole("group", { name: "Log" }).getByRole("button").click();
  await selected(page, "HARBOUR");
  const words = page.locator(".pd-editor strong");
  await eventually(async () => assert.ok((await words.boundingBox()).y < page.viewportSize().height));

  await page.goBack();
  await page.getByText("3 documents found").waitFor();
  await field(page).fill("港に");
  await reads(matches(page), ["港に"]);
  await field(page).fill("lighthouse");
  await page.getByText("No document holds “lighthouse”.").waitFor();
  host.site.put("plan.md", `${PLAN}\nMeet at the Lighthouse.\n`);
  await reads(matches(page), ["Lighthouse"]);
  await field(page).press("Escape");
  await page.getByText("Yard", { exact: true }).first().waitFor();
  assert.equal(await button(page, "Clear the search").count(), 0);
});

test("a chat's panel searches its own folder, by keyboard alone", async (t) => {
  const host = await openHost(t, { files });
  const { page } = host;
  await host.addFolder("yard").make("# Yard\n\nNo volunteers here.\n");
  await host.openChat();
  await host.togglePanel();
  await field(host.panel).pressSequentially("VOLUNTEERS");
  await reads(matches(host.panel), ["volunteers"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await host.panel.locator(".pd-editor").getByText("We need four").waitFor();
  await selected(page, "volunteers");
});
