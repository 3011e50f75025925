// The portal, folders and texts that the benchmarks work on.
import { withCleanUp } from "../support/clean-up.mjs";
import { corpus } from "../support/corpus.ts";
import { Portal, Project } from "../support/index.mjs";
import { Random } from "../support/random.ts";

const PROSE_CHARACTERS = 1_100_000;

/** Made-up words, a few common and most rare, so that the text compresses about as prose does. */
function generatedProse() {
  const random = new Random(1);
  const some = (least, most, make) => Array.from({ length: least + random.below(most - least + 1) }, make);
  const letter = () => "etaoinshrdlcumwfgypbvk"[Math.floor(random.fraction() ** 1.6 * 22)];
  const words = Array.from({ length: 6000 }, (_, rank) => some(2, rank < 40 ? 4 : 10, letter).join(""));
  const phrase = (least, most) =>
    some(least, most, () => words[Math.floor(words.length ** random.fraction()) - 1]).join(" ");
  const sentence = () => `${phrase(5, 22).replace(/^./, (first) => first.toUpperCase())}.`;
  const paragraph = () => some(1, 5, sentence).join(" ");
  const list = () => some(2, 6, () => `- ${phrase(3, 10)}`).join("\n");
  const section = () =>
    [`## ${phrase(2, 5)}`, ...some(2, 6, () => (random.fraction() < 0.2 ? list() : paragraph())), ""].join("\n\n");
  let prose = "";
  while (prose.length < PROSE_CHARACTERS) prose += section();
  return prose;
}

/** Only its ASCII, so that a size in characters is one in bytes. */
function corpusProse() {
  const texts = corpus.map(({ markdown }) => markdown);
  const prose = texts.join("\n").replace(/[^\n -~]/g, "");
  return prose.repeat(Math.ceil(PROSE_CHARACTERS / prose.length));
}

const prose = corpus ? corpusProse() : generatedProse();

export const text = (size, from = 0) => `# Notes\n\n${prose.slice(from, from + size)}\n`;

export function edited(markdown, mark, at = markdown.length >> 1) {
  return `${markdown.slice(0, at)} edit ${mark} ${markdown.slice(at)}`;
}

/** Runs `work` on a portal of its own, which by default never polls. */
export const withPortal = (work, settings = { pollMs: 0 }) =>
  withCleanUp(async (t) => work(await Portal.open(t, settings)));

let folders = 0;

/** A new folder of `count` files of 10 KB, which the plugin has not seen yet. No two folders' are the same. */
export function folderOf(portal, count) {
  const site = new Project(portal, `site-${folders++}`);
  for (let n = 0; n < count; n++) site.put(`n${n}.md`, text(10_000, n * 700 + folders));
  return site;
}

/** The process's memory in MB, without garbage. */
export function memory() {
  globalThis.gc();
  return process.memoryUsage.rss() / 1e6;
}
