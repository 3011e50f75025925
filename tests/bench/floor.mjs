// Each job against its floor: a bare Express route that does only the I/O which the job cannot avoid.
import fs from "node:fs";
import path from "node:path";
import { closeFloor, files, floor } from "./bare-route.mjs";
import { edited, folderOf, text, withPortal } from "./setting.mjs";
import { compare, heading } from "./table.mjs";

const fileText = (site, name) => files.readBytes(site.dir, name).bytes.toString();
const floorRead = ({ project, name }) => floor(() => ({ markdown: fileText(project, name) }));

await withPortal(async (portal) => {
  const scratch = path.join(portal.workspaces, "floor");
  fs.mkdirSync(scratch);
  // One synced write for the file, and one for its history.
  const floorSave = (markdown) =>
    floor((body) => ["file.md", "history"].map((name) => files.write(scratch, name, body.markdown)), { markdown });
  const list = () => portal.request("GET", "/folders");
  const onlyFolder = (count) => (portal.chats.clear(), folderOf(portal, count));

  async function saveAndRead(label, [saveTarget, readTarget], runs, site, markdown) {
    const doc = await site.make(markdown);
    let base = 1;
    const prepare = (run) => edited(markdown, run);
    await compare(`save ${label}`, saveTarget, runs, {
      prepare,
      job: (next) => doc.save(next, base++),
      against: floorSave,
    });
    await compare(`read ${label}`, readTarget, runs, { job: () => doc.ask("GET"), against: () => floorRead(doc) });
    return doc;
  }

  async function listing(name, target, runs, site) {
    const { body } = await list();
    function lookAtEach() {
      for (const file of site.names()) files.readBytes(site.dir, file, { head: 0 });
      return body;
    }
    await compare(name, target, runs, { job: list, against: () => floor(lookAtEach) });
  }

  heading("Against the floor", "ms", "floor ms", "x floor");
  const small = onlyFolder(9);
  const doc = await saveAndRead("10 KB", [1.25, 1.25], 60, small, text(10_000));
  await listing("list 10", 1.25, 60, small);
  await compare("old revision", 1.25, 60, { job: () => doc.ask("GET", "/revisions/7"), against: () => floorRead(doc) });
  await saveAndRead("1 MB", [1.25, 1.0], 15, small, text(1_000_000));

  const points = Array.from({ length: 200 }, (_, n) => `Point ${n} stands`);
  const discussed = await small.make(points.map((point, n) => `${point} here.\n${text(1000, n * 1000)}`).join("\n"));
  for (const point of points) await discussed.comment(point);
  const { body: threads } = await discussed.ask("GET", "/threads");
  await compare("200 threads after an edit", 1.25, 15, {
    prepare: (run) => discussed.rewrite(`Line ${run}\n\n${discussed.text}`),
    job: () => discussed.ask("GET", "/threads"),
    against: () => floor(() => (fileText(small, discussed.name), threads)),
  });

  const busy = onlyFolder(20);
  const docs = (await busy.listed()).map(({ id, name }) => busy.doc(id, name));
  await compare("20 saves at once", 1.0, 6, {
    prepare: (run) => ({ base: run + 1, texts: docs.map((each) => edited(each.text, run)) }),
    job: ({ base, texts }) => Promise.all(docs.map((each, n) => each.save(texts[n], base))),
    against: ({ texts }) => Promise.all(texts.map(floorSave)),
  });

  let full;
  // Every file is read, and a synced copy of them all is made, a hundred to a write.
  function copyAll() {
    const texts = full.names().map((name) => fileText(full, name));
    while (texts.length > 0) files.write(scratch, "history", texts.splice(0, 100).join(""));
    return {};
  }
  await compare("take in 999 files", 1.6, 3, {
    prepare: () => (full = onlyFolder(999)),
    job: list,
    against: () => floor(copyAll),
  });
  await saveAndRead("one among 1000", [1.25, 1.25], 20, full, text(10_000));
  await listing("list 1000", 1.25, 12, full);
});
closeFloor();
