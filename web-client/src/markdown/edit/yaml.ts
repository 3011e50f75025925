/** The entries of front matter. A changed value changes only its own bytes. */
import type * as YAML from "yaml";

export interface Property {
  name: string;
  value: string;
  /** Where its name and its value begin in the YAML. */
  nameAt: number;
  valueAt: number;
  /** The whole YAML with another value here. Missing where the value has several lines. */
  set?(value: string): string;
}

/** Throws if `text` is no YAML, or no mapping. */
export function propertiesOf(yaml: typeof YAML, text: string): Property[] {
  const { contents, errors } = yaml.parseDocument(text);
  if (errors[0]) throw errors[0];
  if (contents === null) return [];
  // The message shows the expected form, which needs no translation.
  if (!yaml.isMap(contents)) throw new Error("key: value");
  return contents.items.map(({ key, value: node }) => {
    const [from, to] = node?.range ?? [0, 0];
    const source = text.slice(from, to);
    const isText = yaml.isScalar(node) && typeof node.value === "string";
    const nameAt = (key as YAML.ParsedNode | null)?.range[0] ?? from;
    const value = isText ? (node.value as string) : source.trim();
    const property = { name: String(key), value, nameAt, valueAt: Math.max(from, nameAt) };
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
