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
