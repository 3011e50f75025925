// Ctrl+click and Alt+Enter follow a link in Markdown mode.
import { useEffect } from "react";
import type { TextView } from "../../editor/api";
import { isMarkdown } from "../../lib/paths";
import { useOpenDocument } from "../../session/open";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { webAddressAt } from "./address";
import type { Go } from "./useTrail";

export function SourceLinks({ view, go }: { view: TextView; go: Go }) {
  const { t, explain } = useTexts();
  const api = useApi();
  const { folder, api: routes, flush, notify } = useOpenDocument();

  async function follow() {
    const { start: at } = view.selection();
    const address = webAddressAt(view.markdown(), at);
    if (address) return void open(address, "_blank", "noopener,noreferrer");
    // The server finds the links of the saved text.
    if (!(await flush())) return;
    const link = (await routes.links()).links.find(({ start, end }) => start <= at && at <= end);
    if (!link) return;
    if (link.broken || !(link.target || isMarkdown(link.path ?? "")))
      return void notify(t("This link leads to no document or heading."), { key: "link" });
    const target = link.target ?? (await api.openFile(folder, link.path!)).id;
    const listed = link.heading ? await api.document(folder, target).headings() : null;
    await go(target, { offset: listed?.headings.find(({ slug }) => slug === link.heading)?.start });
  }

  const attempt = useLatest(() =>
    follow().catch((error) =>
      notify(t("Could not follow the link: {reason}", { reason: explain(error) }), { tone: "error" }),
    ),
  );
  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends "click" | "keydown">(type: Type, follows: (event: HTMLElementEventMap[Type]) => boolean) =>
      view.dom.addEventListener(
        type,
        (event) => follows(event) && (event.preventDefault(), attempt.current()),
        listening,
      );
    on("click", ({ ctrlKey, metaKey }) => ctrlKey || metaKey);
    on("keydown", ({ key, altKey }) => key === "Enter" && altKey);
    return () => listening.abort();
  }, [view, attempt]);
  return null;
}
