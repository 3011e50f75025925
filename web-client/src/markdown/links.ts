/** How addresses and pictures are spelled. */
import type { Node } from "prosemirror-model";

const AUTOLINK = /^(?:[a-z][a-z\d+.-]{1,31}:[^<>\s]*|[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d](?:[a-z\d.-]*[a-z\d])?)$/i;

export function isAutolink(text: string): boolean {
  return AUTOLINK.test(text);
}

/** The `(address "title")` of a link or picture. */
export function destination(address: string, title: string): string {
  const escape = (text: string, special: RegExp) =>
    text
      .replace(special, "\\$&")
      .replace(/&(?=#?\w+;)/g, "\\&")
      .replace(/[\r\n]/g, (char) => `&#${char.charCodeAt(0)};`);
  const bare = /^[^\s<>\p{Cc}]*$/u.test(address) && (address || !title);
  const balanced = /^[^()]*(\([^()]*\)[^()]*)*$/.test(address);
  const target = bare ? escape(address, balanced ? /\\/g : /[\\()]/g) : `<${escape(address, /[\\<>]/g)}>`;
  return `(${target}${title && ` "${escape(title, /[\\"]/g)}"`})`;
}

export function pictureSource({ attrs }: Node): string {
  const alt = attrs.alt.replace(/[\\[\]*`<&~]|\b_|_\b/g, "\\$&").replace(/\s+/g, " ");
  return `![${alt}]${destination(attrs.src, attrs.title)}`;
}
