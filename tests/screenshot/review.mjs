// Makes docs/review.png from the built product: `npm run screenshot`.
import path from "node:path";
import { test } from "node:test";
import { openHost } from "../support/browser.mjs";
import { REPOSITORY } from "../support/package.mjs";
import { PLAN, revise } from "./story.mjs";

test("docs/review.png shows a review of the agent's changes", async (t) => {
  const host = await openHost(t, { viewport: { width: 1480, height: 920 }, context: { deviceScaleFactor: 1.5 } });
  const { page } = host;
  const folder = host.site;
  const chat = host.addChat(folder.path, { title: "Tighten the plan" });
  host.addChat(folder.path, { title: "Insurance quotes" });
  await host.removeChat(host.chat);
  const doc = await folder.make(PLAN, "tool-library.md");
  await revise(host, doc, chat);

  await host.openDocument(doc);
  // The page takes the system's face. Inter, where it is installed, keeps the picture the same between machines.
  await page.addStyleTag({ content: "html, body { font-family: Inter, system-ui, sans-serif !important }" });
  await page.getByRole("button", { name: /^Review \d/ }).click();
  await page.locator(".pd-editor del").first().waitFor();
  await page.keyboard.press("n");
  await page.getByText(/^Change 2 of/).waitFor();
  await page.locator(".pd-marker").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(REPOSITORY, "docs", "review.png") });
});
