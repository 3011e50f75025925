export function download(href: string, name: string) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** A browser may ask where to save the file before it reads it. */
const KEPT_MS = 600_000;

export function downloadBlob(blob: Blob, name: string) {
  const href = URL.createObjectURL(blob);
  download(href, name);
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Downloads text that is only in the page. */
export const downloadUnsaved = (text: string, name: string) =>
  downloadBlob(new Blob([text], { type: "text/markdown" }), name);
