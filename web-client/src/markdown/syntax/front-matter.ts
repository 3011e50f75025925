/**
 * Front matter is an attribute of the document: the YAML between its two lines of dashes. It is
 * edited above the text, as a table whose every value changes only its own bytes, or as YAML.
 */
import { Plugin, type Command } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import type * as YAML from "yaml";
import { element, errorNote, lazily } from "../edit/figures";
import type { Construct, DrawContext } from "../model/construct";

/** Longer YAML is only shown as it is. */
const MAX_LENGTH = 50_000;
const library = lazily(() => import("yaml"));

const addFrontMatter: Command = (state, dispatch) => {
  if (state.doc.attrs.frontMatter !== null) return false;
  dispatch?.(state.tr.setDocAttribute("frontMatter", ""));
  return true;
};

export const frontMatter = {
  editing: () => ({ commands: { frontMatter: addFrontMatter } }),
  plugins: (context) => [new Plugin({ view: (view) => new Properties(view, context) })],
} satisfies Construct;

export interface Property {
  name: string;
  value: string;
  /** The whole YAML with another value here. Missing where the value has several lines. */
  set?(value: string): string;
}

/** Throws if `text` is no YAML, or no mapping. */
export function propertiesOf(yaml: typeof YAML, text: string): Property[] {
  const { contents, errors } = yaml.parseDocument(text);
  if (errors[0]) throw errors[0];
  if (contents === null) return [];
  if (!yaml.isMap(contents)) throw new Error("key: value");
  return contents.items.map(({ key, value: node }) => {
    const [from, to] = node?.range ?? [0, 0];
    const source = text.slice(from, to);
    const isText = yaml.isScalar(node) && typeof node.value === "string";
    const property = { name: String(key), value: isText ? (node.value as string) : source.trim() };
    if (!node || /\n/.test(source + property.value)) return property;
    const quotes = isText ? /^["']/.exec(source)?.[0] : undefined;
    const spelled = (value: string) => {
      if (quotes === "'") return `'${value.replaceAll("'", "''")}'`;
      const read = yaml.parseDocument(`key: ${value}`);
      const own = read.get("key", true);
      const fits = !read.errors.length && yaml.isNode(own) && own.range![1] - own.range![0] === value.trim().length;
      return fits && !quotes && (!isText || (yaml.isScalar(own) && own.type === "PLAIN"))
        ? value.trim()
        : JSON.stringify(value);
    };
    const space = text[from - 1] === ":" ? " " : "";
    const set = (value: string) =>
      value === property.value
        ? text
        : text.slice(0, from) + space + spelled(value) + (text[to] === "#" ? " " : "") + text.slice(to);
    return { ...property, set };
  });
}

class Properties {
  private readonly dom = element("div", { className: "pd-properties" });
  /** What is drawn, or was typed into it. */
  private text: string | null = null;
  private editable: boolean;
  private asYAML = false;

  constructor(
    private readonly view: EditorView,
    private readonly context: DrawContext,
  ) {
    this.editable = view.editable;
    this.dom.addEventListener("keydown", ({ key }) => key === "Escape" && view.focus());
    this.update();
  }

  update(): void {
    const { state, editable } = this.view;
    const text: string | null = state.doc.attrs.frontMatter;
    if (text === this.text && editable === this.editable) return;
    const isNew = this.text === null && text === "" && this.view.hasFocus();
    [this.text, this.editable] = [text, editable];
    if (text === null) return this.dom.remove();
    if (!this.dom.parentNode) this.view.dom.before(this.dom);
    if (isNew || this.asYAML) this.drawYAML(undefined, isNew);
    else this.context.waitFor(this.drawTable(text));
  }

  destroy(): void {
    this.dom.remove();
  }

  private change(text: string | null): void {
    if (text !== null) this.text = text;
    this.view.dispatch(this.view.state.tr.setDocAttribute("frontMatter", text));
  }

  private async drawTable(text: string): Promise<void> {
    this.asYAML = false;
    try {
      if (text.length > MAX_LENGTH) return this.drawYAML();
      const yaml = await library();
      if (text !== this.text) return;
      const rows = propertiesOf(yaml, text).map((property, index) => {
        const name = element("th", { scope: "row" }, property.name);
        if (!this.editable || !property.set) return element("tr", {}, name, element("td", {}, property.value));
        const input = element("input", { value: property.value, ariaLabel: property.name, spellcheck: false });
        // Other values may have changed their lengths.
        input.onfocus = () => (property = propertiesOf(yaml, this.text!)[index]!);
        input.oninput = () => this.change(property.set!(input.value));
        return element("tr", {}, name, element("td", {}, input));
      });
      const label = this.context.say({ en: "Properties", de: "Eigenschaften" });
      const table = element("table", { ariaLabel: label }, element("tbody", {}, ...rows));
      this.show(table, this.context.say({ en: "Edit as YAML", de: "Als YAML bearbeiten" }), () =>
        this.drawYAML(undefined, true),
      );
    } catch (error) {
      this.drawYAML(error);
    }
  }

  private drawYAML(error?: unknown, takesFocus = false): void {
    const value = this.text ?? "";
    const box = element("textarea", { value, ariaLabel: "YAML", spellcheck: false, readOnly: !this.editable });
    const fit = () => (box.rows = Math.min(20, box.value.split("\n").length));
    box.oninput = () => (fit(), this.change(box.value.replace(/^\s*\n|\n+$/g, "")));
    box.onblur = () => document.hasFocus() && this.editable && !box.value.trim() && this.change(null);
    fit();
    this.asYAML = error === undefined;
    const shown = this.editable ? box : element("pre", {}, value);
    this.show(shown, this.context.say({ en: "Show as a table", de: "Als Tabelle zeigen" }), () =>
      this.drawTable(this.text ?? ""),
    );
    if (error !== undefined) this.dom.append(errorNote(error));
    if (takesFocus) box.focus();
  }

  private show(content: HTMLElement, other: string, onclick: () => unknown): void {
    this.dom.replaceChildren(
      content,
      ...(this.editable ? [element("button", { type: "button", onclick }, other)] : []),
    );
  }
}
