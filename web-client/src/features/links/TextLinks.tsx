// The links in the visual editor's text: following them, their card, and completion.
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Resolved } from "../../api/wire";
import type { Editor } from "../../editor/api";
import { isMarkdown, stemOf } from "../../lib/paths";
import { useOpenDocument } from "../../session/open";
import { useEditorPlugin } from "../../session/useLayer";
import { onEscape } from "../../ui/keys";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { Completion } from "./Completion";
import { Floating } from "./Floating";
import type { DrawnLink, Handlers, LinkPlugin, Typed } from "./plugin";
import { Preview } from "./Preview";
import { Targets } from "./Targets";
import { useCard } from "./useCard";
import type { Go } from "./useTrail";

interface TextLinksProps {
  Plugin: typeof LinkPlugin;
  /** Changes when links may lead elsewhere. */
  changes: number;
  go: Go;
}

export function TextLinks({ Plugin, changes, go }: TextLinksProps) {
  const { t, explain } = useTexts();
  const api = useApi();
  const { folder, id, editor, flush, notify, focusText } = useOpenDocument();
  const targets = useMemo(() => new Targets((links) => api.resolve(folder, id, links)), [api, folder, id]);
  const { card, show, point, stay, close } = useCard(targets);
  const [typed, setTyped] = useState<Typed | null>(null);
  const completionKeys = useRef<Handlers["onKey"]>(null);
  const busy = useRef(false);

  /** One at a time, so that a second press takes no second step. */
  async function attempt(action: () => Promise<void>) {
    if (busy.current) return;
    busy.current = true;
    close();
    try {
      await action();
    } catch (error) {
      notify(t("Could not follow the link: {reason}", { reason: explain(error) }), { tone: "error" });
    } finally {
      busy.current = false;
    }
  }

  async function open(link: DrawnLink, { target, path, heading }: Resolved) {
    if (!target) {
      target = (await api.openFile(folder, path!)).id;
      ({ heading } = await targets.resolve(link));
    }
    const listed = heading ? await api.document(folder, target).headings() : null;
    await go(target, { offset: listed?.headings.find(({ slug }) => slug === heading)?.start });
  }

  async function follow(link: DrawnLink, byKey: boolean) {
    // The link may lead to a heading that was just typed.
    await flush();
    const resolved = await targets.resolve(link);
    if (!resolved.broken && (resolved.target || isMarkdown(resolved.path ?? ""))) await open(link, resolved);
    else show({ link, resolved, focused: byKey });
  }

  async function make(path: string) {
    const made = await api.create(folder, { title: stemOf(path), path });
    await go(made.id, { fresh: true });
  }

  const latest = useLatest({
    point,
    close,
    follow: (link: DrawnLink, byKey: boolean) => attempt(() => follow(link, byKey)),
  });
  const add = useCallback(
    (to: Editor) =>
      new Plugin(to, targets, {
        onFollow: (link, byKey) => latest.current.follow(link, byKey),
        onPoint: (link) => latest.current.point(link),
        onTyped: setTyped,
        onKey(event) {
          if (!["Control", "Meta", "Alt", "Shift"].includes(event.key)) latest.current.close();
          return completionKeys.current?.(event) ?? false;
        },
      }),
    [Plugin, targets, latest],
  );
  const plugin = useEditorPlugin(editor, add);

  useEffect(() => {
    targets.forget();
    plugin?.redraw();
  }, [targets, plugin, changes]);

  if (!plugin) return null;
  if (typed) return <Completion plugin={plugin} typed={typed} keys={completionKeys} />;
  if (!card) return null;
  return (
    <Floating
      key={card.link.address}
      beside={card.link.box}
      className="pd-link-card"
      role="group"
      aria-label={t("Where the link leads")}
      onMouseEnter={stay}
      onMouseLeave={() => point(null)}
      onKeyDown={onEscape(() => (close(), focusText()))}
    >
      <Preview
        {...card}
        onOpen={() => attempt(() => open(card.link, card.resolved))}
        onMake={(path) => attempt(() => make(path))}
      />
    </Floating>
  );
}
