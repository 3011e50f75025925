import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like, PLAN } from "../support/browser.mjs";
import { openComments } from "./commenting.mjs";
import { button, gone, reads, select, shows } from "./seeing.mjs";

const suggests =
  (...pairs) =>
  (doc, host) =>
    host.tool("doc_edit", { ...doc.edits(1, ...pairs), suggest: true });

const instead = async (doc, day) => ({
  ...doc.edits(1, ["Monday", day]),
  thread: (await doc.threads())[0].id,
  reply: `${day} it is.`,
  suggest: true,
});

test("a suggestion that the person talks over is replaced, by the chat that made it, and Accept writes the new one", async (t) => {
  const { host, doc, comments } = await openComments(t, { prepare: suggests(["Monday", "Friday"]) });
  const { card, text } = comments;
  host.model.call("doc_edit", () => instead(doc, "Sunday"));
  await comments.open("Friday");
  await comments.send("@agent make it Sunday");
  await shows(card, "The agent changed its suggestion");
  await reads(card.locator("del, ins"), ["Old words: Monday", "New words: Sunday"]);
  await reads(text.locator("ins"), ["Sunday"]);
  assert.equal(host.chats().length, 1);
  await button(card, "Accept").click();
  await gone(card);
  assert.equal(doc.text, PLAN.replace("Monday", "Sunday"));
  like(await doc.threads(), [{ suggestion: { state: "accepted" } }]);
});

test("Ctrl+Z after Accept or Reject opens the suggestion again", async (t) => {
  const { doc, page, comments } = await openComments(t, { prepare: suggests(["Monday", "Friday"]) });
  for (const [verdict, text] of [
    ["Accept", PLAN.replace("Monday", "Friday")],
    ["Reject", PLAN],
    ["Accept", PLAN.replace("Monday", "Friday")],
  ]) {
    await comments.open("Friday");
    await button(comments.card, verdict).click();
    await gone(comments.card);
    await reads(comments.text.locator("ins"), []);
    assert.equal(doc.text, text);
    await page.keyboard.press("Control+z");
    await reads(comments.text.locator("ins"), ["Friday"]);
    assert.equal(doc.text, PLAN);
    like(await doc.threads(), [{ status: "open", suggestion: { state: "open" } }]);
  }
});

for (const order of [
  ["Keep", "Reject"],
  ["Reject", "Keep"],
])
  test(`Ctrl+Z takes back a ${order.join(" and a ")}, the later one first`, async (t) => {
    async function prepare(doc, host) {
      await suggests(["Monday", "Friday"])(doc, host);
      host.site.put(doc.name, `${PLAN}\nAn outside line.\n`);
    }
    const { doc, page, comments } = await openComments(t, { prepare });
    const decide = {
      async Keep() {
        await button(page, "Review 1").click();
        await page.keyboard.press("k");
      },
      async Reject() {
        await comments.open("Friday");
        await button(comments.card, "Reject").click();
        await gone(comments.card);
      },
    };
    const standing = [];
    async function holds() {
      await reads(comments.text.locator("ins", { hasText: "Friday" }), standing.includes("Reject") ? [] : ["Friday"]);
      await eventually(() => doc.read({ unreviewed: standing.includes("Keep") ? 0 : 1 }));
    }
    for (const decision of order) {
      await decide[decision]();
      standing.push(decision);
      await holds();
    }
    if (order[1] === "Keep") await shows(page, "Nothing is left to review.");
    while (standing.pop()) {
      await page.keyboard.press("Control+z");
      await holds();
    }
  });

test("a thread follows its Accept through undo and redo", async (t) => {
  const markdown = "# Title\n\n## Results\n\nSome words.\n";
  const edits = [
    ["Results", "Findings", "Findings"],
    ["Some", "Some more", "more"],
  ];
  const prepare = async (...given) => {
    for (const [quote, replacement] of edits) await suggests([quote, replacement])(...given);
  };
  const { doc, page, comments } = await openComments(t, { markdown, prepare });
  for (const [at, [quote, replacement, shown]] of edits.entries()) {
    await comments.open(shown);
    await button(comments.card, "Accept").click();
    await gone(comments.card);
    const undone = ["Control+z", markdown, { status: "open", quote, suggestion: { state: "open" } }];
    const accepted = { quote: replacement, suggestion: { state: "accepted" } };
    for (const [key, text, thread] of [undone, ["Control+y", markdown.replace(quote, replacement), accepted], undone]) {
      await page.keyboard.press(key);
      await eventually(async () => like((await doc.threads())[at], thread));
      assert.equal(doc.text, text);
    }
  }
  like(await doc.threads(), [{ status: "open" }, { status: "open" }]);
});

test("Accept never writes words that the card has not shown yet", async (t) => {
  const { host, doc, page, comments } = await openComments(t, { prepare: suggests(["Monday", "Friday"]) });
  await page.route("**/accept", async (route) => {
    await host.tool("doc_edit", await instead(doc, "Sunday"));
    await route.continue();
  });
  await comments.open("Friday");
  await button(comments.card, "Accept").click();
  await shows(comments.card.getByRole("alert"), "The agent has just changed this suggestion.");
  await reads(comments.card.locator("ins"), ["New words: Sunday"]);
  assert.equal(doc.text, PLAN);
});

test("a suggestion outlives typing beside its words, and typing in them makes it outdated at once", async (t) => {
  const prepare = suggests(["The launch is on Monday at the harbour.", "The launch is on Friday at the harbour."]);
  const { host, doc, page, comments } = await openComments(t, { prepare });
  const { card, text } = comments;
  const marker = comments.markers.first();
  await doc.rewrite(PLAN.replace("harbour", "old harbour"));
  await shows(text, "old harbour");
  await reads(text.locator(".pd-removed, ins"), ["Monday", "Friday"]);

  const saves = `**${doc.route}`;
  await page.route(saves, (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()));
  await select(text, "Mon", "Mon", true);
  await page.keyboard.type("th");
  await reads(text.locator(".pd-removed, ins"), []);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await reads(text.locator(".pd-removed, ins"), ["Monday", "Friday"]);
  await page.unrouteAll();

  await page.keyboard.type("th");
  await page.keyboard.press("Control+s");
  await eventually(async () => like(await doc.threads(), [{ suggestion: { outdated: true } }]));
  await marker.click();
  await shows(card, "Outdated suggestion");
  await reads(card.locator("del, ins"), ["Old words: Monday", "New words: Friday"]);
  await reads(text.locator(".pd-removed, ins"), []);
  assert.equal(await button(card, "Accept").count(), 0);
  await host.axe();

  await doc.rewrite(PLAN);
  await button(card, "Accept").click();
  await gone(card);
  assert.equal(doc.text, PLAN.replace("Monday", "Friday"));
});
