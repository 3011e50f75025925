// Which place in a folder a relative path or a new name means, as `portal.files` decides it.
import fs from "node:fs";
import path from "node:path";
import { isWithin } from "../../common/places.ts";
import { codeOf } from "./errors.ts";

type FileErrorCode = "invalid" | "missing" | "conflict" | "exists" | "too_large" | "failed";

const MAX_NAME_BYTES = 255;

export function refuse(code: FileErrorCode, message: string, more?: object): never {
  throw Object.assign(new Error(message), { code }, more);
}

/** What has this name, without following a link. */
export function entryAt(place: string): fs.BigIntStats | undefined {
  try {
    return fs.lstatSync(place, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** The real path of `rel` in `base`. Its last parts need not exist. */
export function resolveIn(base: string, rel: string, { direct = false }: { direct?: boolean } = {}): string {
  if (typeof rel !== "string" || rel.includes("\0")) refuse("invalid", "That is not a path");
  const relative = rel.replace(/^\/+/, "");
  const spelled = path.resolve(base, relative);
  if (!isWithin(base, spelled)) refuse("invalid", "That path leaves the folder");
  let existing = spelled;
  while (!entryAt(existing)) existing = path.dirname(existing);
  if (!isWithin(base, existing)) refuse("missing", "The folder is gone");
  if (!fs.existsSync(existing)) refuse("invalid", "That link leads nowhere");
  const real = path.join(fs.realpathSync(existing), path.relative(existing, spelled));
  if (!isWithin(base, real)) refuse("invalid", "That link leaves the folder");
  if (direct && (real !== spelled || spelled === base || relative !== path.basename(spelled))) {
    refuse("invalid", "That is not a name directly in the folder");
  }
  return real;
}

export function checkedName(name: string): string {
  const trimmed = typeof name === "string" ? name.trim() : "";
  if (/^\.{0,2}$|[/\\\0]/.test(trimmed) || Buffer.byteLength(trimmed) > MAX_NAME_BYTES) {
    refuse("invalid", "That is not a usable name");
  }
  return trimmed;
}
