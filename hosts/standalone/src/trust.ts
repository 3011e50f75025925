// Whether pi may load a folder's own settings, extensions and skills, which can run any code.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf } from "./errors.ts";

/** pi 0.74 has neither. */
export type TrustSdk = {
  ProjectTrustStore?: new (agentDir: string) => { get(cwd: string): boolean | null };
  hasTrustRequiringProjectResources?(cwd: string): boolean;
};

export type Trust = {
  trusted: boolean;
  /** The folder is not trusted, and holds something that pi would load if it were. */
  leavesOut: boolean;
  /** Where pi keeps the decisions. */
  file: string;
};

/** What pi 0.74 loads from a folder's `.pi`. */
const RESOURCES = ["settings.json", "extensions", "skills", "prompts", "themes", "SYSTEM.md", "APPEND_SYSTEM.md"];

const withParents = (folder: string): string[] =>
  folder === path.dirname(folder) ? [folder] : [folder, ...withParents(path.dirname(folder))];

/** The nearest folder with a decision counts. */
function readDecision(file: string, cwd: string): boolean | undefined {
  if (!fs.existsSync(file)) return undefined;
  try {
    const decisions = JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) as Record<string, unknown>;
    return withParents(cwd)
      .map((folder) => decisions[folder])
      .find((decision) => typeof decision === "boolean");
  } catch (cause) {
    throw new Error(`${file} cannot be read: ${messageOf(cause)}`, { cause });
  }
}

function hasOwnResources(cwd: string): boolean {
  const skills = withParents(cwd)
    .filter((folder) => folder !== os.homedir())
    .map((folder) => path.join(folder, ".agents", "skills"));
  return [...RESOURCES.map((name) => path.join(cwd, ".pi", name)), ...skills].some((place) => fs.existsSync(place));
}

/** Decides as pi does when it cannot ask: by the saved decision, else by the setting `defaultProjectTrust`. */
export function trustOf(sdk: TrustSdk, cwd: string, agentDir: string, byDefault?: string): Trust {
  const file = path.join(agentDir, "trust.json");
  const saved = sdk.ProjectTrustStore ? new sdk.ProjectTrustStore(agentDir).get(cwd) : readDecision(file, cwd);
  const trusted = saved ?? byDefault === "always";
  return { trusted, leavesOut: !trusted && (sdk.hasTrustRequiringProjectResources ?? hasOwnResources)(cwd), file };
}
