import type { Utf16 } from "../../api/routes";

/** A file's text with its byte order mark, or null if it is neither UTF-8 nor UTF-16 with such a mark. */
export function decode(bytes: Uint8Array): { markdown: string; encoding?: Utf16 } | null {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : undefined;
  try {
    return { markdown: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), encoding };
  } catch {
    return null;
  }
}
