export function download(href: string, name: string) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Downloads text that is only in the page. */
export const downloadUnsaved = (text: string, name: string) =>
  download(URL.createObjectURL(new Blob([text], { type: "text/markdown" })), name);
