// A picture from a chat's folder. As in the portal, its bytes decide what it is.
import fs from "node:fs";
import type { Response } from "express";
import { Refusal } from "../errors.ts";
import { makeFiles } from "../files.ts";

const PICTURES = { png: /^\x89PNG\r\n/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };

export function sendPicture(folder: string, name: string, res: Response) {
  let fd: number;
  try {
    fd = makeFiles().open(folder, name).fd;
  } catch {
    throw new Refusal(404, "There is no such picture");
  }
  const head = Buffer.alloc(12);
  fs.readSync(fd, head, 0, head.length, 0);
  const [type] = Object.entries(PICTURES).find(([, start]) => start.test(head.toString("latin1"))) ?? [];
  if (!type) {
    fs.closeSync(fd);
    throw new Refusal(415, "That is no PNG, JPEG, GIF or WebP picture");
  }
  const bytes = fs.createReadStream("", { fd, start: 0 }).on("error", () => res.destroy());
  bytes.pipe(
    res
      .type(type)
      .set("Cache-Control", "private, no-cache")
      .on("close", () => bytes.destroy()),
  );
}
