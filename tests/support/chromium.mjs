import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).flatMap((dir) =>
    BROWSERS.map((name) => path.join(dir, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(found, "The browser tests need Chromium: put it on the PATH, or name it in CHROMIUM");
  return found;
}
