export function download(href: string, name: string) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** What could not be saved is what the person most needs a copy of. */
export const downloadUnsaved = (text: string, name: string) =>
  download(URL.createObjectURL(new Blob([text], { type: "text/markdown" })), name);
