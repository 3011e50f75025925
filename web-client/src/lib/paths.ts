// Paths from a chat's folder, with forward slashes. The folder itself is "".

export const directoryOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const fileNameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const joinPath = (directory: string, name: string) => (directory ? `${directory}/${name}` : name);

export const MARKDOWN_ENDING = /\.(md|markdown)$/i;

export const isMarkdown = (path: string) => MARKDOWN_ENDING.test(path);

export const stemOf = (path: string) => fileNameOf(path).replace(MARKDOWN_ENDING, "");

/** A relative path as the address of a Markdown link or picture. */
export const asAddress = (path: string) =>
  path
    .replace(/[%\s<>#?:@]/g, encodeURIComponent)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");

export const isTopLevel = (path: string) => directoryOf(path) === "documents";

/** The name alone for a document at the top of `documents`, and else the path. */
export const shortPath = (path: string) => (isTopLevel(path) ? fileNameOf(path) : path);

export const compareNames = new Intl.Collator(undefined, { numeric: true }).compare;

/** An old `.doc` too, so that the server can say why it takes none. */
export const isWordFile = (name: string) => /\.docx?$/i.test(name);
