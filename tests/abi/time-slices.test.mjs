// How host calls share the portal's thread.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { TimeSlices } from "../../hosts/pithagoras/src/services/time-slices.ts";

test("long batches take turns, with each other and with the event loop", async (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const slices = new TimeSlices();
  const order = [];
  const work = async (name, calls) => {
    for (let call = 0; call < calls; call++) {
      for (let first = call === 0; slices.isSpent(); first = true) await slices.next(first);
      order.push(name);
      now += 3;
    }
  };
  setImmediate(() => order.push("|"));
  await Promise.all([work("a", 8), work("b", 4), work("c", 1)]);
  assert.equal(order.join(""), "aa|bbcabbaaaaa");
});

test("timers run between two slices, also when the first begins in an I/O callback", async (t) => {
  const slices = new TimeSlices();
  const order = [];
  await fs.promises.stat(".");
  let now = 0;
  t.mock.method(performance, "now", () => now);
  slices.isSpent();
  setTimeout(() => order.push("timer"), 1);
  for (const due = Date.now() + 3; Date.now() < due;);
  now = 100;
  while (slices.isSpent()) await slices.next(true);
  assert.deepEqual(order, ["timer"]);
});
