// A portal that can be killed: serves the project `site` of the folder given as its argument, and sends its address.
import fs from "node:fs";
import path from "node:path";
import { Portal, Project } from "../../support/index.mjs";

const [root] = process.argv.slice(2);
const portal = await Portal.open({ after() {} });
await portal.restart(() => {
  fs.rmSync(portal.root, { recursive: true });
  Object.assign(portal, { workspaces: path.join(root, "workspaces"), dataDir: path.join(root, "data") });
});
new Project(portal, "site");
process.on("disconnect", () => process.exit());
process.send(portal.url);
