// The addresses that the page writes into links.
import { asAddress, directoryOf, fileNameOf, MARKDOWN_ENDING } from "../../lib/paths";

const MAIL = /^[^\s/:@]+@[^\s/:@]+\.(\p{L}{2,})(\?.*)?$/u;
const LOCAL_HOST = /^(localhost|\d{1,3}(\.\d{1,3}){3})(:\d+)?([/?#]|$)/i;
const HOST = /^(?:[\p{L}\p{N}-]+\.)+(\p{L}{2,})(:\d+|\/|[?#]|$)/u;
/** Endings that name a file beside the document far more often than a site, also where they are a domain, as `.md` is. */
const FILE_ENDING =
  /^(md|markdown|mdx|txt|rtf|pdf|html?|png|jpe?g|gif|webp|svg|avif|mp[34]|mov|wav|csv|tsv|json|xml|ya?ml|toml|ini|log|lock|(doc|xls|ppt)x?|od[tsp]|zip|gz|tar|[cm]?[jt]sx?|css|py|ipynb|rs|go|rb|sh|java|kt|cpp|cs|php|sql|tex)$/i;

/** What a person means by what they type into the link field. Without a scheme, Markdown reads it as a file's path. */
export function completeAddress(typed: string): string {
  const domain = MAIL.exec(typed)?.[1];
  // "logo@2x.png" is a picture, but "me@example.md" more likely a person.
  if (domain && (domain.length === 2 || !FILE_ENDING.test(domain))) return `mailto:${typed}`;
  if (LOCAL_HOST.test(typed)) return `http://${typed}`;
  const [, ending, next = ""] = HOST.exec(typed) ?? [];
  const isSite = ending && (/^www\./i.test(typed) || /^[:/]/.test(next) || !FILE_ENDING.test(ending));
  return isSite ? `https://${typed}` : typed;
}

const WEB = /(?:\[[^[\]\n]*\]\(<?)?((?:https?:\/\/|mailto:)(?:[^\s<>()"]|\([^\s<>()]*\))+)/gi;
const LONGEST_LINK = 2000;

/** The web address of the link that stands around an offset of some Markdown. */
export function webAddressAt(markdown: string, offset: number): string | undefined {
  const start = Math.max(0, offset - LONGEST_LINK);
  const near = [...markdown.slice(start, offset + LONGEST_LINK).matchAll(WEB)];
  const found = near.find(({ 0: link, index }) => start + index <= offset && offset <= start + index + link.length);
  return found?.[0] === found?.[1] ? found?.[0].replace(/[.,:;!?*_]+$/, "") : found?.[1];
}

/** The address of the file `to` in a Markdown link of the document `from`. */
export function relativeAddress(from: string, to: string): string {
  const [here, there] = [directoryOf(from).split("/").filter(Boolean), to.split("/")];
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return asAddress("../".repeat(here.length - shared) + there.slice(shared).join("/"));
}

/** What a wiki link calls a document: its name where no other has it, and else its path. */
export function wikiName(path: string, documents: readonly { path: string }[]): string {
  const folded = (other: string) => `/${other}`.replace(MARKDOWN_ENDING, "").normalize().toLowerCase();
  const isShared = (ending: string) =>
    documents.some((other) => other.path !== path && folded(other.path).endsWith(ending));
  const name = [fileNameOf(path), path].find((name) => !isShared(folded(name)));
  return (name ?? `/${path}`).replace(/\.md$/i, "");
}
