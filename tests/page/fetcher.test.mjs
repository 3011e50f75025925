import assert from "node:assert/strict";
import { test } from "node:test";
import { Fetcher } from "../../web-client/src/lib/Fetcher.ts";

test("a load never ends with an answer that was asked for before it", async () => {
  const pending = [];
  const feed = new Fetcher(() => new Promise((answer) => pending.push(answer)));
  const first = feed.load();
  await new Promise(setImmediate);
  const later = [feed.load(), feed.load()];
  pending[0]({ revision: 1 });
  await first;
  await new Promise(setImmediate);
  pending[1]({ revision: 2 });
  await Promise.all(later);
  assert.deepEqual([pending.length, feed.snapshot().answer], [2, { revision: 2 }]);
});
