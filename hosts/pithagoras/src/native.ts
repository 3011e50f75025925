/** Picks this platform's libraries and loads them. */
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { messageOf } from "./errors.ts";

/**
 * The file names for each platform, filled in by the build. They hold a hash of the content: a process never loads a
 * path twice, and the portal notices an update only by this module's bundle changing.
 */
declare const NATIVE_FILES: Record<string, { loader: string; plugin: string } | undefined>;

/** As in the loader's `Delivery`. */
export const Delivery = { answer: 0, failure: 1, batch: 2, emit: 3 } as const;

export interface PluginInstance {
  call(id: number, head: string, parts: Uint8Array[]): void;
  answer(id: number, head: string, parts: Uint8Array[]): void;
  stop(id: number): void;
  release(): void;
}

export interface PluginLibrary {
  manifest(): string;
  start(start: string, deliver: (delivery: number, id: number, head: string, parts: Buffer[]) => void): PluginInstance;
}

export function loadPlugin(): PluginLibrary {
  const platform = `${process.platform}-${process.arch}`;
  const files = NATIVE_FILES[platform];
  if (!files) {
    const built = Object.keys(NATIVE_FILES).join(", ");
    throw new Error(`This package has no libraries for ${platform}, only for ${built}: build it from source here.`);
  }
  const pathOf = (name: string) => fileURLToPath(new URL(`native/${platform}/${name}`, import.meta.url));
  let loader: { PluginLibrary: new (path: string) => PluginLibrary };
  try {
    loader = createRequire(import.meta.url)(pathOf(files.loader));
  } catch (cause) {
    const why = messageOf(cause).split("\n")[0];
    throw new Error(`This package's libraries for ${platform} cannot be loaded here: ${why}`, { cause });
  }
  return new loader.PluginLibrary(pathOf(files.plugin));
}
