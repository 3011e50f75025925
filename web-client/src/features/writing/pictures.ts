// The portal writes files of up to 1 MiB, and shows four kinds of picture.
import { MAX_FILE_BYTES } from "../../api/limits";
import { asAddress } from "../../lib/paths";

const KEPT_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const MAX_SIDE_PX = 2560;
const QUALITY = 0.85;

function encode(picture: ImageBitmap, scale: number, type: string): Promise<Blob | null> {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const context = canvas.getContext("2d")!;
  if (type === "image/jpeg") {
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, type, QUALITY));
}

/** The file itself if the portal takes it, or else a smaller copy. Null if the browser cannot read it as a picture. */
export async function fitPicture(file: File): Promise<File | null> {
  if (file.size <= MAX_FILE_BYTES && KEPT_TYPES.includes(file.type)) return file;
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  try {
    // A browser that cannot write WebP answers with PNG.
    const type = (await encode(picture, 0, "image/webp"))?.type === "image/webp" ? "image/webp" : "image/jpeg";
    const name = `${file.name.replace(/\.[^.]*$/, "")}.${type === "image/webp" ? "webp" : "jpg"}`;
    let scale = Math.min(1, MAX_SIDE_PX / Math.max(picture.width, picture.height));
    for (;;) {
      const copy = await encode(picture, scale, type);
      if (!copy) return null;
      if (copy.size <= MAX_FILE_BYTES) return new File([copy], name, { type });
      scale *= 0.9 * Math.sqrt(MAX_FILE_BYTES / copy.size);
    }
  } finally {
    picture.close();
  }
}

/** The Markdown that shows the picture at `path`, named after its file. */
export function pictureMarkdown(file: File, path: string): string {
  const alt = file.name.replace(/\.\w+$/, "").replace(/[\\[\]*_`<&~|]/g, "\\$&");
  return `![${alt}](${asAddress(path)})`;
}
