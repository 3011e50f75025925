import assert from "node:assert/strict";
import { test } from "node:test";
import { renderComment } from "../../web-client/src/markdown/comment.ts";

test("a comment that would lose words is not drawn as Markdown", () => {
  assert.equal(renderComment(`${"> ".repeat(30)}deep`), null);
  assert.equal(renderComment(`${"- ".repeat(30)}deep`), null);
  assert.equal(renderComment("| a | b |\n| - | - |\n| `x | y` | last |"), null);
  assert.match(renderComment("| a | b |\n| - | - |\n| x \\| y | last |")!, /<td>x \| y<\/td>\n<td>last</);
  assert.match(renderComment("> > - deep")!, /<li>deep</);
});

test("quotes in a link's title and a fence's language stay inside their attributes", () => {
  const html = renderComment('[a](https://example.org \'" onclick="x\')\n\n```"><b>\ncode\n```')!;
  assert.doesNotMatch(html, /onclick="|<b>/);
  assert.match(html, /<a href="https:\/\/example.org"[^>]* rel="noopener noreferrer">a<\/a>/);
});
