/** Reads which document a Word file was exported from. `docs-core/src/word/origin.rs` writes that record. */
import { inflateRawSync } from "node:zlib";

const PROPERTIES_BYTES = 8 << 20;

/** A file of a zip archive. Its sizes are in the directory at the end: its own header may lack them. */
function unzip(zip: Buffer, name: string): Buffer | undefined {
  const end = zip.lastIndexOf("PK\x05\x06");
  let at = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 10); left > 0; left--) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    if (zip.toString("utf8", at + 46, nameEnd) === name) {
      const header = zip.readUInt32LE(at + 42);
      const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
      const packed = zip.subarray(start, start + zip.readUInt32LE(at + 20));
      return zip.readUInt16LE(at + 10) ? inflateRawSync(packed, { maxOutputLength: PROPERTIES_BYTES }) : packed;
    }
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return undefined;
}

/** The document's id, if the file records one. */
export function originOf(docx: Buffer): string | undefined {
  try {
    const properties = unzip(docx, "docProps/custom.xml")?.toString() ?? "";
    return /name="PithagorasDocument"[^<>]*>\s*<[^<>]+>\s*([0-9a-f]+)\s*</.exec(properties)?.[1];
  } catch {
    // The import says what is wrong with a broken file.
    return undefined;
  }
}
