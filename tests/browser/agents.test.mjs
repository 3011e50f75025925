// Outside agents in the page, on the command's own host.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answers,
  eventually,
  like,
  mentions,
  openHost,
  openPage,
  PATIENCE_MS,
  PLAN,
  sleep,
} from "../support/browser.mjs";
import { Desk } from "../support/command.mjs";
import { setUp } from "../support/index.mjs";
import { Comments } from "./commenting.mjs";
import { shows } from "./seeing.mjs";
import { View } from "./writing.mjs";

test("two agents and a page work through a restart, and @agent reaches the chosen one", async (t) => {
  const desk = new Desk(t, { "plan.md": PLAN });
  const [first, a, b] = await Promise.all([
    desk.serve(),
    desk.agent({ name: "Agent A" }),
    desk.agent({ name: "Agent B" }),
  ]);
  const page = await openPage(t, first.address);
  const [view, comments] = [new View(page), new Comments(page)];
  const others = page.getByRole("region", { name: "Other agents" });
  await shows(others, "Agent B");
  await shows(others, "Nobody listens for @agent.");
  await page.locator("[data-document]").click();
  const doc = await desk.notes.at("plan.md");
  const edit = (agent, ...pair) => agent.call("doc_edit", { ...doc.edits(1, pair), allow_newer: true });

  await view.select("harbour", { after: true });
  await Promise.all([view.type(" wall"), edit(a, "four", "five")]);
  first.child.kill();
  await first.ended;
  await Promise.all([view.type(" steps"), edit(b, "nine", "ten")]);
  const wanted = PLAN.replace("harbour", "harbour wall steps").replace("four", "five").replace("nine", "ten");
  await eventually(() => assert.equal(doc.text, wanted));
  like((await doc.ask("GET", "/changes")).body.changes, [{ name: "Agent A" }, { name: "Agent B" }]);

  await view.select("ten euros");
  await eventually(async () => mentions(await a.call("doc_list"), "ten euros"));

  const recipient = page.locator(".pd-recipient");
  await recipient.getByRole("combobox").selectOption({ label: "Agent B" });
  await shows(recipient, "nobody is listening");
  await comments.begin("Tickets");
  await comments.send("@agent too dear?");
  await shows(comments.card, "Agent B is not listening");
  mentions(await a.call("doc_list", { wait: 0.2 }), "No thread asked");
  mentions(await b.call("doc_list", { wait: PATIENCE_MS / 1000 }), "too dear?");
  await shows(comments.card, "Asked Agent B");
  await shows(recipient, "working on a comment");
  await b.call("doc_reply", { id: doc.id, thread: (await doc.threads())[0].id, comment: "Not for the harbour." });
  await shows(comments.card, "Not for the harbour.");
  await shows(recipient, "nobody is listening");
  b.call("doc_list", { wait: PATIENCE_MS / 1000 }).catch(() => {});
  await recipient.locator("[data-listening=true]").waitFor();

  // The agents started this host. It outlasts them, by more than it would linger, and ends with the page.
  await Promise.all([a.client.close(), b.client.close()]);
  await recipient.waitFor({ state: "detached" });
  await sleep(6000);
  assert.ok(desk.pid);
  await page.close();
  await eventually(() => assert.equal(desk.pid, undefined));
});

test("in a portal, the page has the socket's switch", async (t) => {
  // The standalone host has no switch, so its page is given that of a stand-in portal.
  const [host, { portal }] = await Promise.all([openHost(t, { model: false }), setUp(t)]);
  await host.page.route("**/socket", async (route) => {
    const { status, body } = await portal.request(
      route.request().method(),
      "/socket",
      route.request().postDataJSON() ?? undefined,
    );
    await route.fulfill({ status, json: body });
  });
  await host.openList();
  const others = host.page.getByRole("region", { name: "Other agents" });
  await others.getByText("Connect Claude Code, Codex or Cursor").click();
  await others.getByRole("switch", { checked: false }).click();
  await shows(others, `connect claude --data ${portal.root}/data`);
  await answers(portal.request("GET", "/socket"), 200, { on: true });
  await host.axe();
  await others.getByRole("switch", { checked: true }).click();
  await others.locator("code").waitFor({ state: "detached" });
  await answers(portal.request("GET", "/socket"), 200, { on: false });
});
