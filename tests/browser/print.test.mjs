import assert from "node:assert/strict";
import { test } from "node:test";
import { openView } from "./writing.mjs";

/** The width of A4 inside the browser's margins. */
const PAPER_PX = 718;

const table = (columns, cell) =>
  ["Responsibility", "-", cell].map((text) => `|${` ${text} |`.repeat(columns)}\n`).join("") + "\n";

test("on paper, tables of any width and long lines of code keep every word", async (t) => {
  const text = [2, 7, 12, 30, 60].map((columns) => table(columns, "1,234,567.89")).join("");
  const long = "https://example.org/".repeat(12);
  const { page, view } = await openView(t, `${text}${table(3, long)}\`\`\`\n${long}\n\`\`\`\n`);
  await page.emulateMedia({ media: "print" });
  await page.evaluate((width) => {
    const { get } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "contentWindow");
    Object.defineProperty(HTMLIFrameElement.prototype, "contentWindow", {
      get() {
        this.style.width = `${width}px`;
        const parts = [...get.call(this).document.querySelectorAll("table, pre")];
        const edges = () => parts.map((part) => part.getBoundingClientRect().left + part.scrollWidth);
        return { print: () => (window.rightEdges = edges()) };
      },
    });
  }, PAPER_PX);
  await view.choose("Download", "PDF (print)");
  const edges = await (await page.waitForFunction(() => window.rightEdges)).jsonValue();
  assert.equal(edges.length, 7);
  assert.deepEqual(
    edges.filter((edge) => edge > PAPER_PX + 1),
    [],
  );
});
