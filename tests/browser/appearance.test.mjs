// axe, and a screenshot in test-results/, for each main state at each width and in each theme.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LONG, MB, PLAN } from "../support/browser.mjs";
import { answer } from "./seeing.mjs";
import { makeConflict, openView } from "./writing.mjs";

const RICH = `${PLAN}
## Before the day

- [x] Book the **harbour office** and the [ferry](https://example.org)
- [ ] Print the *posters*, see \`posters.md\`

> The tide turns at half past two.

| Item | Cost |
| - | -: |
| Stage | 400 |
| Lights | 120 |

| ${"Responsibilities | ".repeat(8)}
| ${"- | ".repeat(8)}
`;
const FILES = {
  "documents/minutes.md": "# Minutes of the meeting on the harbour festival and everything that follows from it\n",
  "documents/export.md": "x".repeat(MB + 1),
};

const VIEWS = [1440, 768, 390].flatMap((width) => ["light", "dark"].map((theme) => ({ width, theme })));

for (const { width, theme } of LONG ? VIEWS : [VIEWS[0], VIEWS.at(-1)]) {
  test(`${width} pixels, ${theme}`, async (t) => {
    const opened = await openView(t, RICH, { files: FILES, theme, viewport: { width, height: 860 } });
    const { host, doc, page, view } = opened;
    async function look(state) {
      await host.screenshot(`page-${state}-${width}-${theme}`);
      const overflowing = await view.root.evaluate((root) => root.scrollWidth - root.clientWidth);
      assert.equal(overflowing, 0, state);
      await host.axe();
    }
    const barHeight = async () => (await page.locator(".pd-bar").boundingBox()).height;
    const atRest = await barHeight();
    await doc.comment("volunteers");
    await view.button(/^Comments 1/).waitFor();
    await look("document");

    await view.button("Find and replace").click();
    await view.button("Outline").click();
    await view.button("Document actions").click();
    await look("tools");
    await page.keyboard.press("Escape");
    await view.button("Outline").click();
    await page.getByRole("search").getByRole("button", { name: "Close" }).click();

    await makeConflict(opened);
    await view.button("Markdown").click();
    assert.equal(await barHeight(), atRest);
    await look("conflict");

    await view.button("Keep mine as a new revision").click();
    await answer(page, "Keep mine");
    await view.button("All documents").click();
    await view.button("Rename plan.md").click();
    await look("list");
  });
}

test("the page speaks German, refusals too, and follows a change of language", async (t) => {
  const { host, page, view } = await openView(t, PLAN, { files: FILES });
  await host.setLocale("de");
  await view.status("Gespeichert · Revision 1");
  await page.getByRole("textbox", { name: "Text des Dokuments" }).waitFor();
  await view.choose("Aktionen für das Dokument", "Umbenennen");
  await page.keyboard.type("minutes\n");
  await view.says("In diesem Ordner heißt schon etwas so.");
  await host.screenshot("page-german");
  await view.button("Alle Dokumente").click();
  await view.says("export.md ist kein Dokument.");
});
