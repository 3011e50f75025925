/** For HTML on its way to a sanitiser: Chromium reports a handler to the page's policy as soon as it is parsed. */
export const withoutHandlers = (html: string) =>
  html.replace(/<[^<>]*>/g, (tag) => tag.replace(/\son(?=\w+\s*=)/gi, " data-on"));
