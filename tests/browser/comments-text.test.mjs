import assert from "node:assert/strict";
import { test } from "node:test";
import { openComments } from "./commenting.mjs";
import { reads } from "./seeing.mjs";

test("a comment keeps every word, its tags stay text, and only web addresses are links", async (t) => {
  const typed = [
    "Use Vec<String> here",
    '<img src="x" onerror="document.title = 1"> <!-- and this -->',
    "[note]: keep-this",
    "[run](javascript:void(0)) ![map](map.png) plan.md",
    "Half **done",
  ];
  async function prepare(doc) {
    const thread = await doc.comment("gate", typed[0]);
    await doc.reply(thread, typed.slice(1).join("\n\n"));
    await doc.reply(thread, "# Two ways\n\n- **north** by `Gate<2>`\n- [south](https://example.org/s)\n\nOne\nTwo");
  }
  const { host, comments } = await openComments(t, { prepare });
  await comments.open("gate");
  const bodies = comments.card.locator(".pd-comment-body");
  await reads(bodies.first(), [typed[0]]);
  await reads(bodies.nth(1).locator("p"), typed.slice(1));
  await reads(bodies.locator("li strong, li code, a, img, h1"), ["north", "Gate<2>", "south"]);
  assert.equal(await bodies.locator("a").getAttribute("href"), "https://example.org/s");
  assert.equal(await bodies.locator("p").last().innerText(), "One\nTwo");
  await host.axe();
});

test("the keys that end a composition neither send a comment nor close its card", async (t) => {
  const { doc, comments } = await openComments(t);
  await comments.begin("gate");
  await comments.box.fill("どの");
  // As Safari sends them: after the composition has ended.
  const ending = { keyCode: 229, isComposing: false, bubbles: true, cancelable: true };
  const taken = await comments.box.evaluate(
    (box, ending) =>
      [{ key: "Enter", ctrlKey: true }, { key: "Escape" }].map(
        (key) => !box.dispatchEvent(new KeyboardEvent("keydown", { ...ending, ...key })),
      ),
    ending,
  );
  assert.deepEqual(taken, [false, false]);
  await comments.send("どの門");
  assert.deepEqual(
    (await doc.threads()).flatMap(({ comments }) => comments.map(({ body }) => body)),
    ["どの門"],
  );
});
