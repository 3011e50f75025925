import type { Readable } from "node:stream";

const NEWLINE = 10;
/** How much of each end of an overlong line is kept. */
const ENDS_BYTES = 256;

interface Reader {
  line(text: string): void;
  /** Gets the two ends of a line that was over the limit. */
  tooLong(head: string, tail: string): void;
}

/** Splits a stream into lines, and never holds more than `limit` bytes of one. Blank lines are skipped. */
export function readLines(stream: Readable, limit: number, reader: Reader): void {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  function add(part: Buffer) {
    parts.push(part);
    size += part.length;
    if (size <= limit) return;
    head ??= Buffer.concat(parts, ENDS_BYTES).toString();
    parts = [Buffer.concat(parts.slice(-2)).subarray(-ENDS_BYTES)];
  }

  function end() {
    const [text, overlong] = [Buffer.concat(parts).toString(), head];
    [parts, size, head] = [[], 0, undefined];
    if (overlong !== undefined) reader.tooLong(overlong, text);
    else if (/\S/.test(text)) reader.line(text);
  }

  stream.on("data", (chunk: Buffer) => {
    let from = 0;
    for (let at; (at = chunk.indexOf(NEWLINE, from)) >= 0; from = at + 1) {
      add(chunk.subarray(from, at));
      end();
    }
    if (from < chunk.length) add(chunk.subarray(from));
  });
  stream.on("end", end);
}
