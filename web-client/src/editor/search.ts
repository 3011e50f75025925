import { Fragment, type Node } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { StepMap } from "prosemirror-transform";
import { Decoration, DecorationSet } from "prosemirror-view";
import { literalPattern } from "../lib/strings";
import { firstIndex } from "../markdown/diff/first-index";
import { Properties, type YamlMark } from "../markdown/edit/properties";
import type { PositionRange } from "../markdown/offsets";
import { schema } from "../markdown";
import { flatText } from "../markdown/model/schema";
import type { FindState } from "./api";
import { SwapStep } from "./swap-step";
import { onEachEdit } from "./view";
import type { Viewport } from "./viewport";

/** Matches highlighted to each side of the current one. */
const HIGHLIGHTED = 300;

/** Matches in front matter stand before the document: this much is added to a place in its YAML. */
const yamlShift = (doc: Node): number => -1 - (doc.attrs.frontMatter?.length ?? 0);

const classOf = (isCurrent: boolean) => (isCurrent ? "pd-found pd-found-current" : "pd-found");

/** A search in the visible text. */
export class Search {
  private readonly pattern: RegExp;
  private found?: { doc: Node; matches: PositionRange[] };

  /** The current match is the first from `anchor` on. */
  constructor(
    query: string,
    matchCase: boolean,
    public anchor: number,
  ) {
    this.pattern = literalPattern(query, matchCase);
  }

  matches(doc: Node): PositionRange[] {
    if (this.found?.doc === doc) return this.found.matches;
    const matches: PositionRange[] = [];
    const add = (text: string, start: number) => {
      for (const match of text.matchAll(this.pattern))
        matches.push({ from: start + match.index, to: start + match.index + match[0].length });
    };
    add(doc.attrs.frontMatter ?? "", yamlShift(doc));
    doc.descendants((node, pos) => {
      if (node.isTextblock) add(flatText(node), pos + 1);
      return !node.isTextblock;
    });
    this.found = { doc, matches };
    return matches;
  }

  state(doc: Node): FindState {
    const matches = this.matches(doc);
    const count = matches.length;
    return { count, current: count ? firstIndex(count, (index) => matches[index]!.from >= this.anchor) % count : -1 };
  }

  current(doc: Node): PositionRange | undefined {
    return this.matches(doc)[this.state(doc).current];
  }

  move(doc: Node, step: 1 | -1): void {
    const { count, current } = this.state(doc);
    if (count) this.anchor = this.matches(doc)[(current + step + count) % count]!.from;
  }

  decorations(doc: Node, range: PositionRange): Decoration[] {
    const { current } = this.state(doc);
    const matches = this.matches(doc);
    const inRange = matches.filter((match) => match.from >= range.from && match.to <= range.to);
    const middle = Math.max(0, inRange.indexOf(matches[current]!));
    return inRange.slice(Math.max(0, middle - HIGHLIGHTED), middle + HIGHLIGHTED).map((match) =>
      Decoration.inline(match.from, match.to, {
        class: classOf(match === matches[current]),
      }),
    );
  }

  yamlMarks(doc: Node): YamlMark[] {
    const [{ current }, shift] = [this.state(doc), yamlShift(doc)];
    return this.matches(doc)
      .slice(0, HIGHLIGHTED)
      .filter(({ from }) => from < 0)
      .map(({ from, to }, at) => ({
        from: from - shift,
        to: to - shift,
        attributes: { class: classOf(at === current) },
      }));
  }
}

/** Highlights the matches of the `current` search, and keeps its place through edits. */
export function searchHighlights(viewport: Viewport, current: () => Search | undefined): Plugin {
  return new Plugin({
    state: onEachEdit(({ mapping }) => {
      const search = current();
      if (search) search.anchor = mapping.map(search.anchor, -1);
    }),
    view: () => ({ update: (view) => Properties.of(view)!.mark(Search, current()?.yamlMarks(view.state.doc) ?? []) }),
    props: {
      decorations(state) {
        const search = current();
        const found = search && viewport.shownRanges(state).flatMap((range) => search.decorations(state.doc, range));
        return found && DecorationSet.create(state.doc, found);
      },
    },
  });
}

/** Up to this many replacements are a step each, which can be undone whatever others write meanwhile. */
const SEPARATE_STEPS = 1000;

/** Each match takes the formatting of its first letter. */
export function replaceMatches(tr: Transaction, all: readonly PositionRange[], replacement: string): Transaction {
  const matches = all.filter(({ from }) => from >= 0);
  if (matches.length < all.length) {
    const shift = yamlShift(tr.doc);
    const splice = (yaml: string, { from, to }: PositionRange) =>
      yaml.slice(0, from - shift) + replacement + yaml.slice(to - shift);
    tr.setDocAttribute(
      "frontMatter",
      all.slice(0, all.length - matches.length).reduceRight(splice, tr.doc.attrs.frontMatter),
    );
  }
  const textFor = (first: Node) => (replacement ? [schema.text(replacement, first.marks)] : []);
  if (matches.length <= SEPARATE_STEPS) {
    for (const { from, to } of matches.toReversed()) tr.replaceWith(from, to, textFor(tr.doc.nodeAt(from)!));
    return tr;
  }

  let next = 0;
  const rebuild = (node: Node, start: number): Node => {
    const holdsNext = () => next < matches.length && matches[next]!.from < start + node.content.size;
    if (!holdsNext()) return node;
    const children: Node[] = [];
    if (!node.isTextblock) node.forEach((child, offset) => children.push(rebuild(child, start + offset + 1)));
    else {
      let done = 0;
      for (; holdsNext(); done = matches[next++]!.to - start) {
        const from = matches[next]!.from - start;
        children.push(...node.content.cut(done, from).content, ...textFor(node.nodeAt(from)!));
      }
      children.push(...node.content.cut(done).content);
    }
    return node.copy(Fragment.fromArray(children));
  };
  const map = new StepMap(matches.flatMap(({ from, to }) => [from, to - from, replacement.length]));
  return tr.step(new SwapStep(rebuild(tr.doc, 0), map));
}
