// One short paper, written by keys alone and by menus alone. Both give the file that one would write by hand.
import { test } from "node:test";
import { eventually, like } from "../support/browser.mjs";
import { openView, PIXEL } from "./writing.mjs";

const PAPER = `---
title: Beans
---

# Growth

Height $h_i$ rises[^1]

$$
h = \\alpha \\, t^2
$$

> [!NOTE]
> Read at noon.

\`\`\`python
h = t ** 2
\`\`\`

| Bed | Rate | Day |
| --- | --- | --- |
| North | 2 | 9 |

![beds](images/beds.png)

[^1]: Slowly.
`;

async function isWritten({ host, doc, view }) {
  await eventually(async () => {
    await view.page.keyboard.press("Control+s");
    like(doc.text.replace(/beds-\w+/, "beds"), PAPER);
  });
  for (const part of [".katex-display", "sup.pd-note-number", ".pd-callout", ".pd-code-number", "td", "img[alt=beds]"])
    await view.text.locator(part).first().waitFor({ state: "attached" });
  await host.axe();
}

test("a paper is written by keys alone", async (t) => {
  const opened = await openView(t, "", { files: { "documents/images/beds.png": PIXEL } });
  const { view } = opened;
  await view.text.focus();
  await view.type("/prop{Enter}title: Beans{Escape}# Growth{Enter}Height $h_i$ rises");
  await view.type("{Control+Alt+f}Slowly.{Home}{Alt+Enter}");
  await view.type("{Enter}$${Enter}h = \\alpha \\, t^2{Control+Enter}> [!NOTE]{Enter}Read at noon.{Enter}{Enter}");
  await view.type("```python{Enter}h = t ** 2{Control+Enter}| Bed | Rate | Day |{Enter}North{Tab}2{Tab}9{Enter}");
  await view.type("![beds](images/beds.png)");
  await isWritten(opened);
});

test("a paper is written by menus alone", async (t) => {
  const opened = await openView(t, "");
  const { view, page } = opened;
  const insert = (what) => view.choose("Insert", what);
  await insert("Properties");
  await view.type("title: Beans");
  await view.choose(/^Text style/, "Heading 1");
  await view.type("Growth{Enter}Height ");
  await insert("Inline formula");
  await view.type("h_i{End} rises");
  await insert("Footnote");
  await view.type("Slowly.");
  await view.text.locator("span.pd-note-number").click();
  await view.type("{Enter}");
  await insert("Formula");
  await view.type("h = \\alpha \\, t^2{ArrowDown}{End}{Enter}");
  await insert("Callout");
  await view.type("Read at noon.{Enter}{Enter}");
  await insert("Code block");
  await view.type("h = t ** 2");
  await page.getByRole("combobox", { name: "Language" }).fill("python");
  await view.type("{Enter}{Control+Enter}");
  await insert("Table");
  await view.type("Bed{Tab}Rate{Tab}Day{Tab}North{Tab}2{Tab}9{Tab}");
  await view.choose("Table", "Delete row");
  await view.select("9", { after: true });
  await view.type("{Enter}");
  const choosing = page.waitForEvent("filechooser");
  await insert("Picture");
  await (await choosing).setFiles({ name: "beds.png", mimeType: "image/png", buffer: PIXEL });
  await isWritten(opened);
});
