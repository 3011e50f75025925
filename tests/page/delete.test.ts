import assert from "node:assert/strict";
import { test } from "node:test";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { Store } from "../../web-client/src/lib/Signal";
import { useDelete } from "../../web-client/src/session/useDelete";
import { withServices, type Services } from "../../web-client/src/ui/services";

/** The documents whose drafts are dropped by a deletion that the person answers so. */
async function forgottenAfter(agreed: boolean) {
  const forgotten: unknown[] = [];
  const services = {
    portal: { t: String, locale: { use: () => "en" }, ui: { confirm: async () => agreed } },
    api: { document: () => ({ remove: async () => {} }) },
    unsent: { forget: (address: unknown) => forgotten.push(address) },
    trashed: new Store(null),
  } as unknown as Services;
  let askAndDelete!: ReturnType<typeof useDelete>;
  function Probe() {
    askAndDelete = useDelete();
    return null;
  }
  renderToString(createElement(withServices(services, Probe)));
  await askAndDelete("folder", { id: "plan", label: "Plan", path: "plan.md" });
  return forgotten;
}

test("a deleted document leaves no draft for the browser to ask about", async () => {
  assert.deepEqual(await forgottenAfter(true), [{ folder: "folder", id: "plan" }]);
  assert.deepEqual(await forgottenAfter(false), []);
});
