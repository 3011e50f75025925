// The links of the visual editor: marks broken ones, and reports clicks, pointing and a typed `[[`.
// It imports ProseMirror, so the page loads it with `import()`.
import type { Node } from "prosemirror-model";
import { Plugin, TextSelection, type EditorState, type Transaction } from "prosemirror-state";
import { Decoration, type EditorView } from "prosemirror-view";
import type { Editor } from "../../editor/api";
import { OutsideStep } from "../../editor/outside";
import { ShownDecorations } from "../../editor/shown-decorations";
import { redraw, syncSelection } from "../../editor/view";
import { ATOM, isCode } from "../../markdown/model/schema";
import { isComposing, letterOf } from "../../ui/keys";
import type { Link, Targets } from "./Targets";
import { touchedWikiLinks, wikiMarkup } from "./wiki-markup";

export interface DrawnLink extends Link {
  /** Of its line in the viewport. */
  box: DOMRect;
}

/** The address being typed after `[[`. */
export interface Typed {
  query: string;
  box: DOMRect;
}

export interface Handlers {
  onFollow(link: DrawnLink, byKey: boolean): void;
  /** Null when the pointer leaves the link. */
  onPoint(link: DrawnLink | null): void;
  onTyped(typed: Typed | null): void;
  /** Hears every key first, and answers whether it took it. */
  onKey(event: KeyboardEvent): boolean;
}

const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/|www\.|[^\s:/@]+@[^\s:/@]+$|$)/i;
const ELEMENTS = "a, .pd-wiki-words";
const MAX_QUERY = 200;
const OPEN_BRACKETS = new RegExp(`\\[\\[([^[\\]|\`${ATOM}]*)$`);

/** The link within the folder that an inline node is part of. */
function linkOf(node: Node | null | undefined): Link | undefined {
  for (const { type, attrs } of node?.marks ?? []) {
    if (type.name === "wikiLink") return { address: attrs.address, wiki: true };
    if (type.name === "link" && !ELSEWHERE.test(attrs.href)) return { address: attrs.href, wiki: false };
  }
}

const linkAtCaret = ({ selection: { $head } }: EditorState) => linkOf($head.nodeAfter) ?? linkOf($head.nodeBefore);

/** Where the address begins, if the caret is after a `[[` that it has not left. */
function addressStart({ selection: { $head, empty } }: EditorState): number | null {
  const { parent, parentOffset } = $head;
  if (!empty || !parent.isTextblock || parent.type.spec.code || $head.nodeBefore?.marks.some(isCode)) return null;
  const query = OPEN_BRACKETS.exec(
    parent.textBetween(Math.max(0, parentOffset - MAX_QUERY), parentOffset, "", ATOM),
  )?.[1];
  return query === undefined ? null : $head.pos - query.length;
}

function boxAt(view: EditorView, pos: number): DOMRect {
  const { left, top, bottom } = view.coordsAtPos(pos);
  return new DOMRect(left, top, 0, bottom - top);
}

export class LinkPlugin {
  readonly remove: () => void;
  private view!: EditorView;
  private readonly broken: ShownDecorations;
  /** Where the address that is being completed begins. */
  private completing: { from: number; dismissed?: boolean } | null = null;
  /** How many of the brackets that a completion wrote may still be typed from habit. */
  private closers = 0;
  private reported: string | null = null;
  private pointed: EventTarget | null = null;
  private pressed?: DrawnLink;

  constructor(
    editor: Editor,
    private readonly targets: Targets,
    private readonly handlers: Handlers,
  ) {
    this.broken = new ShownDecorations(editor.viewport, ({ doc }, ranges) =>
      ranges.flatMap(({ from, to }) => this.brokenBetween(doc, from, to)),
    );
    const stops = [editor.use(this.plugin()), editor.use(wikiMarkup), targets.changed.on(this.redraw)];
    this.remove = () => stops.forEach((stop) => stop());
  }

  /** Looks at the links again. Not during a composition, which drawing would end. */
  readonly redraw = () => {
    this.broken.invalidate();
    if (!this.view.isDestroyed && !this.view.composing) redraw(this.view);
  };

  /** Writes the address that is being typed, closes the link, and puts the caret after it. */
  complete(address: string): void {
    const { state } = this.view;
    const { $head } = state.selection;
    if (!this.completing) return;
    const after = $head.parent.textBetween($head.parentOffset, $head.parent.content.size, "", ATOM);
    // In a link that is closed already, its heading and its words stay.
    const [, name = "", heading = "", tail] = /^([^[\]|#]*)(#[^[\]|]*)?((?:\|[^[\]]*)?\]\])/.exec(after) ?? [];
    const text = address + (address.includes("#") ? "" : heading) + (tail ?? "]]");
    const { from } = this.completing;
    const tr = state.tr.insertText(text, from, $head.pos + name.length + heading.length + (tail?.length ?? 0));
    this.view.dispatch(tr.setSelection(TextSelection.create(tr.doc, from + text.length)).scrollIntoView());
    this.closers = 2;
  }

  /** Offers nothing more for this `[[`. */
  dismiss(): void {
    if (this.completing) this.completing.dismissed = true;
    this.report();
  }

  private plugin(): Plugin {
    return new Plugin({
      state: { init() {}, apply: (tr, _, __, state) => this.apply(tr, state) },
      view: (view) => {
        this.view = view;
        return { update: () => this.report() };
      },
      props: {
        decorations: this.broken.get,
        handleClick: (_, __, event) => this.click(event),
        // These come before the editor's own keys.
        handleDOMEvents: {
          keydown: (_, event) => !isComposing(event) && this.key(event) && (event.preventDefault(), true),
          mousedown: (_, event) => this.press(event),
          // Not mouseover, which also comes when typing moves a link under a resting pointer.
          mousemove: (_, event) => this.point(event),
          mouseleave: (_, event) => this.point(event),
          blur: () => {
            this.completing = null;
            this.report();
          },
        },
      },
    });
  }

  private brokenBetween(doc: Node, from: number, to: number): Decoration[] {
    const decorations: Decoration[] = [];
    doc.nodesBetween(from, to, (node, pos) => {
      const link = linkOf(node);
      if (link && this.targets.isBroken(link))
        decorations.push(Decoration.inline(pos, pos + node.nodeSize, { class: "pd-broken", "aria-invalid": "true" }));
      return !node.type.spec.code;
    });
    return decorations;
  }

  private apply(tr: Transaction, state: EditorState): void {
    this.broken.map(tr, (set) => {
      const [from, to] = [tr.selection.$head.start(), tr.selection.$head.end()];
      return set.remove(set.find(from, to)).add(tr.doc, this.brokenBetween(tr.doc, from, to));
    });
    const isTyped = tr.docChanged && !(tr.steps[0] instanceof OutsideStep);
    if (tr.selectionSet || isTyped) this.closers = 0;
    const from = addressStart(state);
    const goesOn = this.completing && tr.mapping.map(this.completing.from, -1) === from;
    this.completing = from !== null && (goesOn || isTyped) ? { ...(goesOn && this.completing), from } : null;
  }

  private report(): void {
    const { completing, view } = this;
    const query =
      completing && !completing.dismissed
        ? view.state.doc.textBetween(completing.from, view.state.selection.head)
        : null;
    if (query === this.reported) return;
    this.reported = query;
    this.handlers.onTyped(query === null ? null : { query, box: boxAt(view, completing!.from) });
  }

  private key(event: KeyboardEvent): boolean {
    if (this.handlers.onKey(event)) return true;
    if (event.key === "]") {
      syncSelection(this.view);
      return this.closers-- > 0;
    }
    const follows = event.key === "Enter" && event.altKey;
    const asksForLink = (event.ctrlKey || event.metaKey) && !event.shiftKey && letterOf(event) === "k";
    if (!follows && !asksForLink) return false;
    syncSelection(this.view);
    const { state } = this.view;
    const link = linkAtCaret(state);
    if (link && follows) this.handlers.onFollow({ ...link, box: boxAt(this.view, state.selection.head) }, true);
    return follows ? !!link : this.completeAnew();
  }

  /** Inside a wiki link, Ctrl+K offers other addresses for it. */
  private completeAnew(): boolean {
    const { state } = this.view;
    const link = touchedWikiLinks(state).find(({ from, to }) => from < state.selection.from && state.selection.to < to);
    if (!link || !this.view.editable) return false;
    this.view.dispatch(state.tr.setSelection(TextSelection.create(state.doc, link.from + link.source.search(/[|\]]/))));
    this.completing = { from: link.from + link.source.indexOf("[") + 2 };
    this.report();
    return true;
  }

  private linkUnder({ target, clientY }: MouseEvent): DrawnLink | undefined {
    const element = (target as Element).closest(ELEMENTS);
    const link = element && linkOf(this.view.state.doc.nodeAt(this.view.posAtDOM(element, 0)));
    if (!link) return undefined;
    const lines = [...element.getClientRects()];
    return { ...link, box: lines.find(({ bottom }) => bottom >= clientY) ?? element.getBoundingClientRect() };
  }

  private point(event: MouseEvent): void {
    if (event.target === this.pointed) return;
    this.pointed = event.target;
    this.handlers.onPoint((!event.buttons && this.linkUnder(event)) || null);
  }

  /** A plain click is for the caret where that is in the link already, and for a comment or change that lies on it. */
  private press(event: MouseEvent): void {
    const target = event.target as Element;
    const caret = this.view.hasFocus() && this.view.editable && getSelection()?.focusNode;
    const isEditing = caret && target.closest(ELEMENTS)?.contains(caret);
    const isPlain = !event.altKey && !event.shiftKey && !isEditing && !target.closest("[data-mark]");
    const follows = event.button === 0 && (event.ctrlKey || event.metaKey || isPlain);
    this.pressed = follows ? this.linkUnder(event) : undefined;
  }

  private click(event: MouseEvent): boolean {
    if (this.pressed && event.button === 0) this.handlers.onFollow(this.pressed, false);
    return !!this.pressed && (event.ctrlKey || event.metaKey);
  }
}
