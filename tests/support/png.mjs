import { randomBytes } from "node:crypto";
import zlib from "node:zlib";

function chunk(name, data) {
  const [body, length, check] = [Buffer.concat([Buffer.from(name), data]), Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(data.length);
  // A gzip stream ends with the same checksum, and Node 20 has no other way to it.
  const zipped = zlib.gzipSync(body, { level: 0 });
  check.writeUInt32BE(zipped.readUInt32LE(zipped.length - 8));
  return Buffer.concat([length, body, check]);
}

/** A PNG of noise, which takes three bytes a pixel. */
export function png(width, height) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const rows = Array.from({ length: height }, () => [Buffer.of(0), randomBytes(width * 3)]);
  const pixels = zlib.deflateSync(Buffer.concat(rows.flat()), { level: 0 });
  const chunks = [chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
}
