// Decides what npm's `prepare` does. npm runs it for a pack, for an install from git, and for an install in a checkout.
import { missingToolchain, root, Stop } from "./shell.mjs";

export const RELEASE_BRANCH = "release";

const USE_THE_BRANCH = `Install the built package from the branch "${RELEASE_BRANCH}" instead: add @${RELEASE_BRANCH} to the address in Pithagoras, or #${RELEASE_BRANCH} for npm.`;

export function shouldBuild() {
  const { npm_command, npm_config_omit, npm_config_include, NODE_ENV, INIT_CWD, DOCS_NATIVE } = process.env;
  if (npm_command !== "pack" && INIT_CWD === root) {
    const omitsDev =
      (npm_config_omit?.includes("dev") || NODE_ENV === "production") && !npm_config_include?.includes("dev");
    // The portal installs like this, in an image with no compiler, and gives up after two minutes.
    if (omitsDev) throw new Stop(`This is the source of Documents, which has to be compiled. ${USE_THE_BRANCH}`);
    // Somebody wants the checkout's dependencies. For an install from git, npm comes back for the build.
    return false;
  }
  const missing = DOCS_NATIVE ? undefined : missingToolchain();
  if (missing) throw new Stop(`${missing} ${USE_THE_BRANCH}`);
  return true;
}
