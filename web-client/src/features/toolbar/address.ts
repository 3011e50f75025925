// What a person means by what they type into the link field. Without a scheme, Markdown reads it as a file's path.

const MAIL = /^[^\s/:@]+@[^\s/:@]+\.(\p{L}{2,})(\?.*)?$/u;
const LOCAL_HOST = /^(localhost|\d{1,3}(\.\d{1,3}){3})(:\d+)?([/?#]|$)/i;
const HOST = /^(?:[\p{L}\p{N}-]+\.)+(\p{L}{2,})(:\d+|\/|[?#]|$)/u;
/** Endings that name a file beside the document far more often than a site, also where they are a domain, as `.md` is. */
const FILE_ENDING =
  /^(md|markdown|mdx|txt|rtf|pdf|html?|png|jpe?g|gif|webp|svg|avif|mp[34]|mov|wav|csv|tsv|json|xml|ya?ml|toml|ini|log|lock|(doc|xls|ppt)x?|od[tsp]|zip|gz|tar|[cm]?[jt]sx?|css|py|ipynb|rs|go|rb|sh|java|kt|cpp|cs|php|sql|tex)$/i;

export function completeAddress(typed: string): string {
  const domain = MAIL.exec(typed)?.[1];
  // "logo@2x.png" is a picture, but "me@example.md" more likely a person.
  if (domain && (domain.length === 2 || !FILE_ENDING.test(domain))) return `mailto:${typed}`;
  if (LOCAL_HOST.test(typed)) return `http://${typed}`;
  const [, ending, next = ""] = HOST.exec(typed) ?? [];
  const isSite = ending && (/^www\./i.test(typed) || /^[:/]/.test(next) || !FILE_ENDING.test(ending));
  return isSite ? `https://${typed}` : typed;
}
