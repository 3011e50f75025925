// The host's page, and its contract with an extension's browser part.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { german } from "../../hosts/standalone/src/page/german.ts";
import { eventually, like, NARROW, openHost } from "../support/browser.mjs";
import { REPOSITORY } from "../support/package.mjs";
import { PROBE } from "./probe.mjs";

const open = (t, settings) => openHost(t, { packages: [PROBE], ...settings });

test("a call is shown while it is written, is absent for a moment, and ends as the extension's card", async (t) => {
  const host = await open(t);
  const { page } = host;
  await host.openChat();
  const call = host.model.call("probe_echo", { text: "first half, second half" }, { holdAfter: "first half" });
  host.model.say("It came back **whole**.\n\n| Sent | Got |\n| - | - |\n| 23 | 23 |");
  await page.getByRole("textbox", { name: "Message" }).fill("Echo something");
  await page.keyboard.press("Enter");
  const calls = () => page.evaluate("probe.calls");
  await eventually(async () =>
    like((await calls()).at(-1), { name: "probe_echo", status: "writing", input: { text: "first half" } }),
  );
  await call.release();
  await page.getByText("Echoed first half, second half").waitFor();
  await page.getByRole("columnheader", { name: "Got" }).waitFor();
  assert.match((await calls()).map((seen) => seen?.status ?? "absent").join(), /writing,(absent,)+(running,)+absent/);

  await host.idle();
  await host.restart();
  await host.openChat();
  await page.getByText("Echoed first half, second half").waitFor();
  await host.prompt("And again");
  await host.idle();
  assert.ok(
    host.model.requests.at(-1).messages.some(({ text }) => text === "Echo something"),
    "pi remembers the chat",
  );
  await page.locator('[data-panel-button="probe/panel"]').click();
  await host.axe();
  await host.screenshot("host-chat");
});

test("a stopped or failed run leaves its call open, and the next run starts without it", async (t) => {
  const host = await open(t);
  await host.openChat();
  const lastCall = () => host.page.evaluate("probe.calls.at(-1)");
  for (const status of ["interrupted", "error"]) {
    const call = host.model.call("probe_echo", { text: `${status} and more` }, { holdAfter: status });
    await host.prompt();
    await eventually(async () => like(await lastCall(), { input: { text: status } }));
    if (status === "error") await call.fail();
    else await host.page.getByRole("button", { name: "Stop" }).click();
    await host.page.getByText(status === "error" ? "The scripted model failed" : "The run was cut short.").waitFor();
    await host.idle();
    like(host.chats(), [{ status }]);
    like(await lastCall(), { status: "writing" });
  }
});

test("with no model the chat says how to add one, and keeps the message", async (t) => {
  const host = await open(t, { model: false, theme: "dark", viewport: NARROW });
  await host.openChat();
  const message = host.page.getByRole("textbox", { name: "Message" });
  await message.fill("Hello");
  await message.press("Enter");
  await host.page.getByText("The agent has no model yet.").waitFor();
  await host.page.getByText("No model is set up").waitFor();
  assert.equal(await message.inputValue(), "Hello");
  await host.axe();
  await host.screenshot("host-narrow");
  await host.page.getByRole("button", { name: "Menu" }).click();
  await host.page.getByRole("link", { name: "Settings" }).click();
  await host.page.getByRole("radiogroup", { name: "Theme" }).waitFor();
  await host.axe();
});

test("the portal object throws where the portal's does, and has later members only on request", async (t) => {
  const host = await open(t);
  await host.goto("/x/probe/page");
  const run = (code) => host.page.evaluate(`(async ({ portal }) => ${code})(probe)`);
  await assert.rejects(run("portal.slots.register('chat.tray', { id: 'a', component: () => null })"), /no slot/);
  await assert.rejects(run("portal.slots.register('nav.page', { id: 'page', component: () => null })"), /already/);
  await assert.rejects(run("portal.slots.register('nav.page', { id: 'bare' })"), /component/);
  await assert.rejects(run("portal.panels.open('probe/panel')"), /beside a chat/);
  like(await run("portal.api.json(portal.api.url('/nothing')).catch((error) => ({ ...error }))"), {
    status: 404,
    body: { error: /No such API route/ },
  });
  const later = "[typeof portal.useLocation, typeof portal.ui.Modal]";
  assert.deepEqual(await run(later), ["undefined", "undefined"]);
  await host.restart(() => (host.settings.later = true));
  await host.goto("/x/probe/page");
  assert.deepEqual(await run(later), ["function", "function"]);
  await host.goto("/x/probe/page?modal");
  await host.page.getByRole("button", { name: "Close" }).click();
  await host.page.getByRole("button", { name: "Discard" }).click();
  await host.page.getByRole("dialog", { name: "A draft" }).waitFor({ state: "detached" });
  await host.goto("/x/probe/page/below");
  await host.page.getByText("There is nothing at this address").waitFor();
});

test("a panel follows its params and can refuse to close, and a card that throws gives way to the host's", async (t) => {
  const host = await open(t);
  const { page } = host;
  host.recordCall({ name: "probe_echo", details: { text: "throw" } });
  await host.openChat();
  await host.messages.getByText("probe_echo").waitFor();
  await eventually(() => like(host.pageErrors, [/a broken card/]));
  host.pageErrors.length = 0;
  for (const params of ["one", "two"]) {
    await page.evaluate(`probe.mayClose = false; probe.portal.panels.open("probe/panel", "${params}")`);
    await page.getByText(`Opened with ${params}`).waitFor();
  }
  for (const mayClose of [false, true]) {
    await page.evaluate(`probe.mayClose = ${mayClose}`);
    await page.getByRole("button", { name: "Close panel" }).click();
    assert.equal(await page.evaluate("probe.portal.panels.isOpen('probe/panel')"), !mayClose);
  }
});

test("an extension's Markdown draws no diagram, strips HTML, fetches no picture and asks before a link", async (t) => {
  const host = await open(t, { theme: "dark" });
  const { page } = host;
  const text =
    "Use Vec<String> here ![a cat](/cat.png) [out](/elsewhere) [bad](javascript:alert(1))\n\n```mermaid\nflowchart LR\n  Draft -- sent --> Review\n```\n\n```mermaid\nnonsense\n```";
  await host.goto(`/x/probe/page?text=${encodeURIComponent(text)}`);
  await page.locator("main pre").getByText("Review").waitFor();
  await page.getByText("Use Vec here").waitFor();
  await page.locator("main pre").getByText("nonsense").waitFor();
  await host.axe();
  assert.equal(await page.locator("main :is(img, a)").count(), 0);
  assert.deepEqual(await page.locator("main button").allTextContents(), ["out"]);
  await page.getByRole("button", { name: "out" }).click();
  await page.getByRole("dialog").getByText("/elsewhere").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("main button:focus").waitFor();
  assert.equal(await page.evaluate("'mermaid' in globalThis"), false);

  await host.openChat();
  host.model.say(text);
  await host.prompt();
  await host.messages.locator("svg").getByText("Review").waitFor();
  await host.messages.locator("pre").getByText("nonsense").waitFor();
  await host.axe();
});

test("a message to a busy agent shows as waiting, and after Stop can be sent again or discarded", async (t) => {
  const host = await open(t);
  const { page, messages } = host;
  fs.mkdirSync(path.join(host.site.path, ".pi/extensions"), { recursive: true });
  await host.openChat();
  const busy = host.model.say("Thinking it over.", { holdAfter: "Thinking" });
  await host.prompt("First");
  await busy.held();
  await messages.getByText("were not loaded").waitFor();
  for (const text of ["Second", "Third"]) {
    await page.getByRole("textbox", { name: "Message" }).fill(text);
    await page.keyboard.press("Enter");
    await messages.locator(".sh-pending", { hasText: text }).getByText("Waiting for the agent").waitFor();
  }
  await host.screenshot("host-waiting");
  await page.getByRole("button", { name: "Stop" }).click();
  await messages.getByText("Not sent").nth(1).waitFor();
  await host.axe();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize(NARROW);
  await host.screenshot("host-unsent");
  await messages.getByRole("button", { name: "Discard" }).last().click();
  await messages.getByText("Third").waitFor({ state: "detached" });
  await messages.getByRole("button", { name: "Send again" }).dblclick();
  await messages.getByText("Done.").waitFor();
  await host.idle();
  like(host.model.requests, [{ last: "First" }, { last: "Second" }]);
  assert.equal(await messages.locator(".sh-pending").count(), 0);
});

test("the Extensions page switches a package off and on, removes it and installs it by its path", async (t) => {
  const host = await open(t);
  const { page } = host;
  await host.goto("/extensions");
  const link = page.getByRole("link", { name: "Probe" });
  await host.axe();
  await host.screenshot("host-extensions");
  for (const state of ["detached", "visible"]) {
    await page.getByRole("switch", { name: "probe" }).click();
    await link.waitFor({ state });
  }
  await page.getByRole("button", { name: "Remove probe" }).click();
  assert.equal(await page.locator(":focus").textContent(), "Cancel");
  await host.axe();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.getByText("Nothing is installed.").waitFor();
  for (const [folder, outcome] of [
    [host.root, page.getByText("no readable package.json")],
    [PROBE, link],
  ]) {
    await page.getByLabel("Absolute path of a built package").fill(folder);
    await page.getByRole("button", { name: "Install" }).click();
    await outcome.waitFor();
  }
});

test("Settings change the language, the theme, the question before deleting and the folders", async (t) => {
  const host = await open(t);
  const { page } = host;
  await host.goto("/settings");
  await page.getByLabel("Absolute path of a folder").fill(host.workspaces);
  await page.getByRole("button", { name: "Add folder" }).click();
  await page.getByRole("button", { name: "Start a chat in workspaces" }).waitFor();
  await page.getByRole("switch", { name: "Ask before deleting" }).click();
  await page.getByRole("button", { name: "Remove the chat Chat 1" }).click();
  await eventually(() => like(host.chats(), [{ workspace: host.workspaces }]));
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "Deutsch" }).check();
  await page.locator("html[data-theme=dark][lang=de]").waitFor();
  await host.axe();
  await host.screenshot("host-settings");
  await page.getByRole("link", { name: "Sonde" }).click();
  await page.getByText("1.200 Sonden").waitFor();
});

test("a browser without the cookie is told how to sign in, and the printed address signs it in", async (t) => {
  const host = await open(t);
  await host.context.clearCookies();
  await host.page.goto("/");
  await host.page.getByRole("heading", { name: "This browser is not signed in" }).waitFor();
  await host.axe();
  await host.page.goto(host.running.address);
  await host.page.waitForURL("/x/probe/page");
});

test("every text of the page has German, and no German is unused", () => {
  const source = path.join(REPOSITORY, "hosts/standalone/src/page");
  const files = fs.readdirSync(source, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const used = files.flatMap((name) =>
    [...fs.readFileSync(path.join(source, name), "utf8").matchAll(/\btx?\(\s*"([^"]+)"/g)].map((found) => found[1]),
  );
  assert.deepEqual([...new Set(used)].sort(), Object.keys(german).sort());
});
