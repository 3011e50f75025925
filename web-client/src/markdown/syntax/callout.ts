/** A quote that opens with `[!NOTE]` or `[!tip]- Title`. The marker is text in its first paragraph, drawn as a label. */
import type { Node } from "prosemirror-model";
import { TextSelection, type Command } from "prosemirror-state";
import { element } from "../edit/figures";
import type { Construct, Drawn, Figure, Labels } from "../model/construct";
import { flatText, isParagraph } from "../model/schema";

const MARKER = /^\[!([\w-]{1,40})\]([+-]?)/;

/** The colour of each of GitHub's and Obsidian's kinds. Any other is a note. */
const TONES = {
  ok: /^(tip|hint|success|check|done)$/,
  warn: /^(warning|attention|question|help|faq)$/,
  danger: /^(caution|danger|error|failure|fail|missing|bug)$/,
};
const NAMES = new Map<string, Labels>([
  ["note", { en: "Note", de: "Hinweis" }],
  ["tip", { en: "Tip", de: "Tipp" }],
  ["important", { en: "Important", de: "Wichtig" }],
  ["warning", { en: "Warning", de: "Warnung" }],
  ["caution", { en: "Caution", de: "Vorsicht" }],
]);

export const callout = {
  ownLine: /(?<![^])\[![\w-]{1,40}\].*/,
  editing: () => ({ commands: { callout: insertCallout }, keys: { Enter: leaveTitle } }),
  drawOn(block, { parent, index }) {
    if (!opensCallout(block, parent, index)) return [];
    const text = flatText(block);
    const marker = MARKER.exec(text)![0].length;
    const end = `${text}\n`.indexOf("\n");
    const hasTitle = /\S/.test(text.slice(marker, end));
    const drawn: Drawn[] = [{ from: 0, to: marker, figure: label(hasTitle), key: String(hasTitle) }];
    if (hasTitle) drawn.push({ from: marker, to: end, attrs: { class: "pd-callout-title" } });
    if (end < text.length) drawn.push({ from: end, to: text.length, attrs: { class: "pd-callout-body" } });
    return drawn;
  },
} satisfies Construct;

function opensCallout(block: Node, parent: Node, index: number): boolean {
  return !index && parent.type.name === "quote" && isParagraph(block) && MARKER.test(block.firstChild?.text ?? "");
}

/** Folding is a way of looking at the text, so it changes no byte. */
const label =
  (hasTitle: boolean): Figure =>
  (source, { say }) => {
    const [, written = "note", fold] = MARKER.exec(source) ?? [];
    const kind = written.toLowerCase();
    const name = NAMES.has(kind) ? say(NAMES.get(kind)!) : kind[0]!.toUpperCase() + kind.slice(1);
    const figure = element("span", { className: "pd-callout" }, hasTitle ? "" : name);
    figure.dataset.tone = Object.entries(TONES).find(([, kinds]) => kinds.test(kind))?.[0] ?? "accent";
    if (!fold) return figure;
    const button = element("button", {
      type: "button",
      tabIndex: -1,
      ariaLabel: name,
      ariaExpanded: String(fold === "+"),
    });
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => (button.ariaExpanded = String(button.ariaExpanded === "false")));
    figure.prepend(button);
    return figure;
  };

/** Makes the caret's paragraph the text of a note. */
const insertCallout: Command = (state, dispatch) => {
  const { nodes } = state.schema;
  const { $from, $to } = state.selection;
  if (!isParagraph($from.parent) || !$from.sameParent($to)) return false;
  const tr = state.tr.insert($from.start(), [state.schema.text("[!NOTE]"), nodes.hardBreak.create()]);
  tr.wrap(tr.doc.resolve($from.start()).blockRange()!, [{ type: nodes.quote }]);
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, tr.mapping.map($to.pos))).scrollIntoView());
  return true;
};

/** The text goes right under the title, with no empty line. */
const leaveTitle: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  if (!empty || $from.depth < 2 || $from.pos !== $from.end()) return false;
  if (!opensCallout($from.parent, $from.node(-1), $from.index(-1)) || flatText($from.parent).includes("\n"))
    return false;
  dispatch?.(state.tr.replaceSelectionWith(state.schema.nodes.hardBreak.create(), false).scrollIntoView());
  return true;
};
