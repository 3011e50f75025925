import test from "node:test";
import { opensWhole } from "../support/stores.mjs";

for (const name of ["small", "long"]) {
  test(`the original's "${name}" store opens whole, and takes a save`, (t) => opensWhole(t, name));
}
