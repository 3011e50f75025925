// Writes fixtures/stores/release-<version>, for later releases to open. Run it once for each release, after a build:
//   node --import tsx tests/store/support/write-release-store.mjs
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { withCleanUp } from "../../support/clean-up.mjs";
import { answers, PLAN, setUp } from "../../support/index.mjs";
import { manifest, REPOSITORY } from "../../support/package.mjs";
import { Store } from "./store.mjs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

await withCleanUp(async (t) => {
  const { portal, site } = await setUp(t);
  const notes = await site.make("# Notes 🍎\n\n港の計画です。\n", "notes.md");
  for (let day = 1; day <= 12; day++) await notes.rewrite(`${notes.text}\n- Day ${day} went to plan.\n`);
  await notes.comment("計画");
  await notes.comment("Day 7");
  await notes.rewrite(notes.text.replace("\n- Day 7 went to plan.\n", ""));
  await notes.threads();
  // Closing packs what there is, so the store has both kinds of pack.
  await portal.restart();

  const plan = await site.make(PLAN);
  await plan.reply(await plan.comment("harbour", "Which pier?"), "The north one.");
  await plan.rewrite(`${PLAN}\nBring a coat.\n`);
  await answers(plan.ask("POST", "/restore", { revision: 1 }), 200);
  await answers(plan.ask("POST", "/rename", { name: "launch.md" }), 200);
  await site.agent.call("doc_edit", plan.edits(4, ["nine", "ten"]));
  await site.agent.call("doc_edit", { ...plan.edits(5, ["four", "six"]), suggest: true });
  site.put("notes.md", `${notes.text}\nAdded in an editor.\n`);
  const deleted = await site.make("# Scrap\n", "scrap.md");
  await answers(deleted.ask("DELETE"), 200);

  await site.include({ "guide/start.md": "# Start\n\nSee [the launch](../documents/launch.md).\n" });
  await answers((await site.at("guide/start.md")).ask("POST", "/move", { path: "documents/guide/start.md" }), 200);
  site.write("README.md", "# Read me\n");
  await (await site.at("README.md")).comment("Read me");
  const { bytes } = await plan.ask("GET", "/export?format=docx");
  await answers(site.ask("POST", "/documents/import?name=returned.docx", bytes), 201);

  const documents = [];
  for (const listed of await site.all()) {
    const doc = await site.at(listed.path);
    const revisions = (await doc.history()).reverse();
    for (const one of revisions)
      one.sha256 = sha256((await doc.ask("GET", `/revisions/${one.revision}`)).body.markdown);
    documents.push({ ...listed, listed: true, sha256: sha256(doc.text), revisions, threads: await doc.threads() });
  }
  await portal.stop();

  fs.renameSync(Store.of(site).path, path.join(portal.root, "store"));
  fs.renameSync(site.path, path.join(portal.root, "folder"));
  const stem = path.join(REPOSITORY, "fixtures/stores", `release-${manifest.version}`);
  execFileSync("tar", ["-czf", `${stem}.tar.gz`, "-C", portal.root, "folder", "store"]);
  fs.writeFileSync(
    `${stem}.expected.json`,
    `${JSON.stringify({ documents, deleted: [{ id: deleted.id }] }, null, 1)}\n`,
  );
});
