// What may import what. `npm run lint -- imports` checks it.
const PAGE = "^web-client/src";
/** A folder of the page may import only those after it. */
const LAYERS = ["app", "features", "session", "redline", "editor", "ui", "markdown", "api", "lib"];

const rules = [
  { name: "no-cycle-of-files", from: {}, to: { circular: true } },
  { name: "no-cycle-of-folders", scope: "folder", from: { path: PAGE }, to: { circular: true } },
  {
    name: "no-feature-imports-another",
    from: { path: `${PAGE}/features/([^/]+)/` },
    to: { path: `${PAGE}/features/`, pathNot: `${PAGE}/features/$1/` },
  },
  ...LAYERS.slice(1).map((layer, index) => ({
    name: `${layer}-imports-no-layer-above`,
    from: { path: `${PAGE}/${layer}/` },
    to: { path: `${PAGE}/(${LAYERS.slice(0, index + 1).join("|")})/` },
  })),
  { name: "every-folder-is-a-layer", from: {}, to: { path: `${PAGE}/(?!(${LAYERS.join("|")})/)` } },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  // An import of types alone counts too.
  options: { tsPreCompilationDeps: true, exclude: "node_modules" },
};
