/** Pasted and dropped Markdown, HTML, addresses and pictures. */
import { Fragment, Slice, type Node, type ResolvedPos } from "prosemirror-model";
import { Plugin, PluginKey } from "prosemirror-state";
import { isInTable } from "prosemirror-tables";
import type { EditorView } from "prosemirror-view";
import { TooComplex } from "../markdown/limits";
import { parseBody } from "../markdown/parse";
import { isWebAddress, nodes, schema } from "../markdown/schema";

import type { EditorOptions } from "./api";
import { setLink } from "./commands";

function asParagraphs(text: string, $at: ResolvedPos): Slice {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => nodes.paragraph.create(null, line ? schema.text(line, $at.marks()) : null));
  return new Slice(Fragment.from(lines), 1, 1);
}

/** Plain text is read as Markdown, or kept as code if it is too complex for that. */
export function sliceOfText(text: string, $at: ResolvedPos): Slice {
  let doc: Node;
  try {
    doc = parseBody(text).root.node;
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return new Slice(Fragment.from(nodes.codeBlock.create(null, schema.text(text.replace(/\r\n?/g, "\n")))), 0, 0);
  }
  // Words without markup keep their spaces and take the formatting around them; hidden definitions must not vanish.
  const isLine = !/[\r\n]/.test(text);
  const midLine = $at.parentOffset > 0 && doc.firstChild!.type !== nodes.paragraph;
  if (!doc.textContent && doc.firstChild!.content.size === 0 && doc.firstChild!.isTextblock)
    return asParagraphs(text, $at);
  if (isLine && (midLine || doc.textContent.trim() === text.trim())) return asParagraphs(text, $at);
  return Slice.maxOpen(doc.content, false);
}

/** A cell holds one line. */
export function fitToCell(slice: Slice): Slice {
  if (slice.content.firstChild?.type.spec.tableRole || slice.content.firstChild?.isInline) return slice;
  const inline: Node[] = [];
  slice.content.descendants((node) => {
    if (node.isTextblock && inline.length) inline.push(schema.text(" "));
    if (node.isInline) inline.push(node.isText ? schema.text(node.text!.replace(/\s*\n\s*/g, " "), node.marks) : node);
  });
  return new Slice(Fragment.from(inline), 0, 0);
}

/** Blocks inside a cell would be lifted out of their table, and spanning cells would shift the columns. */
function flattenCells(html: string): string {
  if (!/<t[dh][\s>]/i.test(html)) return html;
  // A template's content is inert: it loads and runs nothing.
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const block of template.content.querySelectorAll(
    ":is(td, th) :is(p, div, ul, ol, li, pre, blockquote, h1, h2, h3, h4, h5, h6, hr, table, thead, tbody, tr, td, th)",
  ))
    block.replaceWith(...block.childNodes, " ");
  for (const cell of template.content.querySelectorAll<HTMLTableCellElement>("td[colspan], th[colspan]"))
    for (let more = 1; more < cell.colSpan; more++) cell.after(document.createElement("td"));
  return template.innerHTML;
}

/** Where pictures that are still being saved will go. */
const waiting = new PluginKey<Set<{ pos: number }>>("pictures");

async function insertPictures(
  view: EditorView,
  files: File[],
  pos: number,
  save: NonNullable<EditorOptions["savePicture"]>,
): Promise<void> {
  const place = { pos };
  const places = waiting.getState(view.state)!.add(place);
  try {
    for (const file of files) {
      const path = await save(file);
      if (path === null || view.isDestroyed || !view.editable) continue;
      const src = path.replace(/[%\s()<>#?]/g, (char) =>
        encodeURIComponent(char).replace("(", "%28").replace(")", "%29"),
      );
      const picture = nodes.picture.create({ src, alt: file.name.replace(/\.\w+$/, "") });
      const $place = view.state.doc.resolve(place.pos);
      const at = $place.parent.type.spec.code ? $place.after() : place.pos;
      view.dispatch(view.state.tr.replaceRangeWith(at, at, picture));
    }
  } finally {
    places.delete(place);
  }
}

export function clipboard({ savePicture }: EditorOptions): Plugin {
  const takePictures = (view: EditorView, data: DataTransfer | null, pos: number) => {
    const files = [...(data?.files ?? [])].filter((file) => file.type.startsWith("image/"));
    if (!savePicture || !files.length) return false;
    void insertPictures(view, files, pos, savePicture);
    return true;
  };
  return new Plugin<Set<{ pos: number }>>({
    key: waiting,
    state: {
      init: () => new Set(),
      apply(tr, places) {
        for (const place of places) place.pos = tr.mapping.map(place.pos);
        return places;
      },
    },
    props: {
      clipboardTextParser: (text, $at, plain) => (plain ? asParagraphs(text, $at) : sliceOfText(text, $at)),
      transformPastedHTML: flattenCells,
      transformPasted: (slice, view) => (isInTable(view.state) && !view.dragging ? fitToCell(slice) : slice),
      handlePaste(view, { clipboardData }, slice) {
        const text = clipboardData?.getData("text/plain") ?? "";
        const { selection } = view.state;
        // Office programs put a picture of the copied text beside the text.
        const hasWords =
          clipboardData?.types.includes("text/html") && slice.content.textBetween(0, slice.content.size).trim();
        if (!hasWords && takePictures(view, clipboardData, selection.to)) return true;
        if (!selection.empty && isWebAddress(text) && !/\s/.test(text.trim()))
          return setLink(text)(view.state, view.dispatch);
        // A code editor's HTML is only its colours.
        if (!clipboardData?.types.includes("vscode-editor-data") || selection.$from.parent.type.spec.code) return false;
        const markdown = sliceOfText(text, selection.$from);
        view.dispatch(
          view.state.tr.replaceSelection(isInTable(view.state) ? fitToCell(markdown) : markdown).scrollIntoView(),
        );
        return true;
      },
      handleDrop: (view, event) =>
        !view.dragging &&
        takePictures(
          view,
          event.dataTransfer,
          view.posAtCoords({ left: event.clientX, top: event.clientY })?.pos ?? view.state.selection.to,
        ),
    },
  });
}
