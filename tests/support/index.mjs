// What a test of the server part imports.
import { Portal } from "./portal.mjs";
import { Project } from "./project.mjs";

export * from "./check.mjs";
export * from "./portal.mjs";
export * from "./project.mjs";
export * from "./texts.mjs";

/** A portal with one project, `site`. `settings` as for `Portal.open`. */
export async function setUp(t, settings) {
  const portal = await Portal.open(t, settings);
  return { portal, site: new Project(portal, "site") };
}
