import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, MB, PLAN, setUp } from "../support/index.mjs";

const PNG = fs.readFileSync(new URL("../../fixtures/samples/documents/images/orchard.png", import.meta.url));

async function withPictures(t) {
  const { portal, site } = await setUp(t);
  const add = (name, bytes = PNG) =>
    portal.request("POST", `/folders/${site.id}/pictures?name=${encodeURIComponent(name)}`, bytes, {
      "content-type": "image/png",
    });
  const draw = (name) => portal.request("GET", `/folders/${site.id}/picture?path=${encodeURIComponent(name)}`);
  return { portal, site, add, draw };
}

test("a picture is saved under images, never over another, and drawn from there", async (t) => {
  const { site, add, draw } = await withPictures(t);
  const saved = await answers(add("dusk.png"), 201, { path: "images/dusk.png" });
  const longer = Buffer.concat([PNG, Buffer.from("more")]);
  const second = await answers(add("dusk.png", longer), 201);
  assert.deepEqual(fs.readFileSync(site.file(second.path)), longer);
  const { bytes, headers } = await draw(saved.path);
  assert.deepEqual(
    [bytes, headers.get("content-type"), headers.get("x-content-type-options")],
    [PNG, "image/png", "nosniff"],
  );
  await answers(add("../../up.html"), 201, { path: /^images\/[^/]+\.png$/ });
});

test("what is too large or no picture is not saved", async (t) => {
  const { site, add } = await withPictures(t);
  await answers(add("big.png", Buffer.concat([PNG, Buffer.alloc(MB)])), 413);
  await answers(add("page.png", Buffer.from("<html></html>")), 400);
  assert.deepEqual(site.names(), []);
});

test("a picture is drawn from anywhere in the chat's folder, and nothing else is", async (t) => {
  const { portal, site, draw } = await withPictures(t);
  site.put("notes.png", "not a picture");
  for (const dir of [site.path, portal.workspaces]) fs.writeFileSync(path.join(dir, "logo.png"), PNG);
  fs.symlinkSync(path.join(portal.workspaces, "logo.png"), site.file("link.png"));
  assert.deepEqual((await draw("../logo.png")).bytes, PNG);
  for (const name of [
    "../../logo.png",
    path.join(portal.workspaces, "logo.png"),
    "link.png",
    "notes.png",
    "none.png",
  ]) {
    await answers(draw(name), 404, { reason: "no_picture" });
  }
});

test("a documents folder that a pasted picture made again can be renamed in", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  fs.renameSync(site.dir, `${site.dir}-old`);
  await answers(
    portal.request("POST", `/folders/${site.id}/pictures?name=a.png`, PNG, { "content-type": "image/png" }),
    201,
  );
  await answers(doc.save(`${PLAN}\n![](images/a.png)\n`, 1), 200, { recreated: true });
  await answers(doc.ask("POST", "/rename", { name: "new.md" }), 200);
});

test("a linked images folder is named as the cause", async (t) => {
  const { portal, site } = await setUp(t);
  await site.make(PLAN);
  fs.mkdirSync(path.join(site.path, "assets"));
  fs.symlinkSync("../assets", site.file("images"));
  const sent = portal.request("POST", `/folders/${site.id}/pictures`, PNG, { "content-type": "image/png" });
  assert.match((await answers(sent, 409)).error, /images is a link/);
});
