/** Stores pictures that were pasted or dropped, as files or inside HTML, and puts each in its place when that is done. */
import type { Node } from "prosemirror-model";
import { Plugin, PluginKey, type Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { asAddress } from "../lib/paths";
import { nodes } from "../markdown";
import type { PositionRange } from "../markdown/offsets";
import type { EditorOptions } from "./api";

export interface Upload {
  file: File;
  pos: number;
  /** The picture that it was in pasted HTML. */
  node?: Node;
}

const key = new PluginKey<Set<Upload>>("uploads");

/** Keeps the places of the pictures that are still being stored. */
export const uploads = () =>
  new Plugin<Set<Upload>>({
    key,
    state: {
      init: () => new Set(),
      apply(tr, waiting) {
        for (const upload of waiting) upload.pos = tr.mapping.map(upload.pos);
        return waiting;
      },
    },
  });

export async function insertPictures(
  view: EditorView,
  pictures: Upload[],
  { savePicture }: EditorOptions,
): Promise<void> {
  const waiting = key.getState(view.state)!;
  for (const upload of pictures) waiting.add(upload);
  for (const upload of pictures) {
    const path = await savePicture!(upload.file).finally(() => waiting.delete(upload));
    if (path === null || view.isDestroyed || !view.editable) continue;
    const attrs = upload.node?.attrs ?? { alt: upload.file.name.replace(/\.\w+$/, "") };
    const picture = nodes.picture.create({ ...attrs, src: asAddress(path) }, null, upload.node?.marks);
    const $place = view.state.doc.resolve(upload.pos);
    const at = $place.parent.type.spec.code ? $place.after() : upload.pos;
    view.dispatch(view.state.tr.replaceRangeWith(at, at, picture));
  }
}

/** The picture in a `data:` address. */
function fileOf({ src, alt }: Node["attrs"]): File | undefined {
  const [, type, extension, base64, data] = /^data:(image\/([a-z\d]+)[^;,]*)[^,]*?(;base64)?,([^]*)$/i.exec(src) ?? [];
  if (!data) return undefined;
  try {
    const text = decodeURIComponent(data);
    const bytes = base64 ? Uint8Array.from(atob(text), (char) => char.charCodeAt(0)) : text;
    return new File(
      [bytes],
      `${
        alt
          .replace(/[^\p{L}\p{N} _-]/gu, "")
          .slice(0, 40)
          .trim() || "picture"
      }.${extension}`,
      { type },
    );
  } catch {
    return undefined;
  }
}

/**
 * Takes the pictures whose address means nothing outside the clipboard out of what `tr` pasted,
 * and gives those that can be stored. Each of the others leaves its description, and is reported.
 */
export function takeEmbedded(tr: Transaction, { from, to }: PositionRange, options: EditorOptions): Upload[] {
  const pictures: Upload[] = [];
  const first = tr.steps.length;
  tr.doc.nodesBetween(from, to, (node, pos) => {
    if (node.type !== nodes.picture || !/^(data|blob|file|cid):/i.test(node.attrs.src)) return;
    const { src, alt } = node.attrs;
    const file = options.savePicture && fileOf(node.attrs);
    const at = tr.mapping.slice(first).map(pos);
    tr.replaceWith(at, at + 1, file || !alt ? [] : node.type.schema.text(alt, node.marks));
    if (file) pictures.push({ file, pos: at, node });
    else
      options.onPictureLost?.(
        alt || (/^data:/i.test(src) ? src.split(/[;,]/, 1)[0] : src.split(/[/\\]/).at(-1)).slice(0, 80),
      );
  });
  return pictures;
}
