import assert from "node:assert/strict";
import { chromiumPath } from "../../hosts/scripts/programs.ts";

export function findChromium() {
  const found = chromiumPath();
  assert.ok(found, "The browser tests need Chromium: put it on the PATH, or name it in CHROMIUM");
  return found;
}
