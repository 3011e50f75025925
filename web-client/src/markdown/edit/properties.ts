/** Front matter above the text: a table of properties, or its YAML. Positions here count in the YAML. */
import type { EditorView } from "prosemirror-view";
import type * as YAML from "yaml";
import { diffText, mapRange } from "../diff";
import type { DrawContext } from "../model/construct";
import { element, errorNote, lazily } from "./figures";
import { propertiesOf } from "./yaml";

/** Longer YAML is only shown as it is. */
const MAX_LENGTH = 50_000;
const library = lazily(() => import("yaml"));

interface Stretch {
  from: number;
  to: number;
}

/** A comment, a change or a match. It follows the edits of the YAML. */
export interface YamlMark extends Stretch {
  attributes: Record<string, string | undefined>;
  widget?: { dom: HTMLElement; at: "from" | "to" };
}

type Field = HTMLInputElement | HTMLTextAreaElement;

/** A field cannot hold marks. So a stretch that has some is drawn in `marked`, and its field shows only with the focus. */
interface Part {
  marked: HTMLElement;
  field?: Field;
}

const ofViews = new WeakMap<EditorView, Properties>();

export class Properties {
  readonly dom = element("div", { className: "pd-properties" });
  /** What is drawn, or was typed into it. */
  private text: string | null = null;
  private editable: boolean;
  private asYAML = false;
  private parts: Part[] = [];
  /** Where each part begins. Each ends where the next begins. */
  private starts: (text: string) => number[] = () => [];
  private readonly marks = new Map<unknown, readonly YamlMark[]>();

  /** ProseMirror asks for a plugin's view again whenever a plugin is added, which must not cost the focus. */
  static of = (view: EditorView) => ofViews.get(view);

  constructor(
    private readonly view: EditorView,
    private readonly context: DrawContext,
  ) {
    ofViews.set(view, this);
    this.editable = view.editable;
    this.dom.addEventListener("keydown", ({ key }) => key === "Escape" && view.focus());
    this.update();
  }

  update(): void {
    const { state, editable } = this.view;
    const text: string | null = state.doc.attrs.frontMatter;
    if (text === this.text && editable === this.editable) return;
    const isNew = this.text === null && text === "" && this.view.hasFocus();
    this.editable = editable;
    this.take(text);
    if (text === null) return this.dom.remove();
    if (!this.dom.parentNode) this.view.dom.before(this.dom);
    if (isNew || this.asYAML) this.drawYAML(undefined, isNew);
    else this.context.waitFor(this.drawTable(text));
  }

  destroy(): void {
    queueMicrotask(() => this.view.isDestroyed && this.dom.remove());
  }

  /** Replaces the marks of one owner. */
  mark(owner: unknown, marks: readonly YamlMark[]): void {
    if (!marks.length && !this.marks.get(owner)?.length) return;
    this.marks.set(owner, marks);
    this.drawMarks();
  }

  /** What is selected in the field that has the focus. */
  selection(): Stretch | undefined {
    const index = this.parts.findIndex(({ field }) => field === document.activeElement);
    if (index < 0 || this.text === null) return undefined;
    const { value, selectionStart, selectionEnd } = this.parts[index]!.field!;
    const [start = 0, end = this.text.length] = this.starts(this.text).slice(index);
    const words = value.slice(selectionStart!, selectionEnd!);
    // Quotes and escapes make the source longer than the value.
    const source = this.text.slice(start, end).trimEnd();
    const at = source.indexOf(words, selectionStart!);
    return at < 0 ? { from: start, to: start + source.length } : { from: start + at, to: start + at + words.length };
  }

  private take(text: string | null): void {
    const marks = [...this.marks.values()].flat();
    const hunks = marks.length ? diffText(this.text ?? "", text ?? "") : [];
    for (const mark of marks) ({ start: mark.from, end: mark.to } = mapRange(hunks, mark.from, mark.to));
    this.text = text;
  }

  private change(text: string | null): void {
    if (text !== null) this.take(text);
    this.view.dispatch(this.view.state.tr.setDocAttribute("frontMatter", text));
    this.drawMarks();
  }

  private async drawTable(text: string): Promise<void> {
    [this.asYAML, this.parts] = [false, []];
    try {
      if (text.length > MAX_LENGTH) return this.drawYAML();
      const yaml = await library();
      if (text !== this.text) return;
      const rows = this.rowsOf(yaml, text);
      this.starts = (now) => propertiesOf(yaml, now).flatMap(({ nameAt, valueAt }) => [nameAt, valueAt]);
      const label = this.context.say({ en: "Properties", de: "Eigenschaften" });
      const table = element("table", { ariaLabel: label }, element("tbody", {}, ...rows));
      this.show(table, this.context.say({ en: "Edit as YAML", de: "Als YAML bearbeiten" }), () =>
        this.drawYAML(undefined, true),
      );
    } catch (error) {
      this.drawYAML(error);
    }
  }

  private rowsOf(yaml: typeof YAML, text: string): HTMLElement[] {
    this.parts = [];
    return propertiesOf(yaml, text).map((property, index) => {
      const name = element("th", { scope: "row" }, ...this.part(element("span", {}, property.name)));
      const row = (value: HTMLElement) => element("tr", {}, name, element("td", {}, ...this.part(value)));
      if (!this.editable || !property.set) return row(element("span", {}, property.value));
      const input = element("input", { value: property.value, ariaLabel: property.name, spellcheck: false });
      // Other values may have changed their lengths.
      input.onfocus = () => (property = propertiesOf(yaml, this.text!)[index]!);
      input.oninput = () => this.change(property.set!(input.value));
      return row(input);
    });
  }

  private drawYAML(error?: unknown, takesFocus = false): void {
    const value = this.text ?? "";
    const box = element("textarea", { value, ariaLabel: "YAML", spellcheck: false, readOnly: !this.editable });
    const fit = () => (box.rows = Math.min(20, box.value.split("\n").length));
    box.oninput = () => (fit(), this.change(box.value.replace(/^\s*\n|\n+$/g, "")));
    box.onblur = () => document.hasFocus() && this.editable && !box.value.trim() && this.change(null);
    fit();
    [this.asYAML, this.parts, this.starts] = [error === undefined, [], () => [0]];
    const shown = element(
      "div",
      { className: "pd-yaml" },
      ...this.part(this.editable ? box : element("div", {}, value)),
    );
    this.show(shown, this.context.say({ en: "Show as a table", de: "Als Tabelle zeigen" }), () =>
      this.drawTable(this.text ?? ""),
    );
    if (error !== undefined) this.dom.append(errorNote(error));
    if (takesFocus) box.focus();
  }

  private part(plain: HTMLElement): HTMLElement[] {
    const field = plain.matches("input, textarea") ? (plain as Field) : undefined;
    const marked = element("div", { className: "pd-property-marked", onclick: () => field?.focus() });
    this.parts.push({ marked, field });
    return [marked, plain];
  }

  private show(content: HTMLElement, other: string, onclick: () => unknown): void {
    const typedIn = this.dom.querySelector<Field>(":is(input, textarea):focus");
    if (typedIn) typedIn.onblur = null;
    this.dom.replaceChildren(
      content,
      ...(this.editable ? [element("button", { type: "button", onclick }, other)] : []),
    );
    if (typedIn) this.refocus(typedIn);
    this.drawMarks();
  }

  /** Someone else's change draws the fields anew, and typing goes on in the one of the same name. */
  private refocus({ ariaLabel, value, selectionStart, selectionEnd }: Field): void {
    const field = this.parts.find((part) => part.field?.ariaLabel === ariaLabel)?.field;
    if (!field) return;
    const { start, end } = mapRange(diffText(value, field.value), selectionStart!, selectionEnd!);
    field.focus();
    field.setSelectionRange(start, end);
  }

  private drawMarks(): void {
    const marks = [...this.marks.values()].flat();
    const text = this.text ?? "";
    const starts = marks.length && this.parts.length ? this.starts(text) : [];
    this.parts.forEach(({ marked }, index) => {
      const [from, to] = [index ? starts[index]! : 0, starts[index + 1] ?? Infinity];
      const isIn = (at: number) => from <= at && at < to;
      const own = marks.filter((it) => (it.from < to && it.to > from) || (it.widget && isIn(it[it.widget.at])));
      const isName = marked.parentElement?.localName === "th";
      const shown = text.slice(from, to).replace(isName ? /:\s*$/ : /\s+$/, "");
      marked.replaceChildren(...(starts.length && own.length ? withMarks(shown, from, own, isIn) : []));
    });
  }
}

/** `text`, which begins at `start`, with an element for each mark on each piece, and the widgets that `isIn` takes. */
function withMarks(text: string, start: number, marks: YamlMark[], isIn: (at: number) => boolean): Node[] {
  const local = (at: number) => Math.min(Math.max(at - start, 0), text.length);
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ from, to }) => [local(from), local(to)])])];
  return cuts
    .sort((a, b) => a - b)
    .flatMap((cut, index) => {
      const widgets = marks.flatMap((it) =>
        it.widget && isIn(it[it.widget.at]) && local(it[it.widget.at]) === cut ? it.widget.dom : [],
      );
      if (cut === text.length) return widgets;
      let piece: Node = new Text(text.slice(cut, cuts[index + 1]));
      for (const { attributes } of marks.filter(({ from, to }) => local(from) <= cut && cut < local(to))) {
        const span: HTMLElement = element("span", {}, piece);
        for (const [name, value] of Object.entries(attributes)) if (value) span.setAttribute(name, value);
        piece = span;
      }
      return [...widgets, piece];
    });
}
