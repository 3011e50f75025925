// The chat's renderer. As in the portal, raw HTML is stripped, no picture is fetched, and a link asks before it opens.
import markdownIt from "markdown-it";
import { type MouseEvent, useEffect, useMemo, useRef } from "react";
import { themeMode } from "../settings.ts";
import { useStore } from "../store.ts";
import { t } from "../texts.tsx";
import { drawDiagram } from "./diagrams.ts";
import { confirm } from "./dialogs.tsx";

const markdown = markdownIt({ linkify: true, html: true });
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

rules.html_inline = () => "";
rules.html_block = (tokens, at) => {
  const { body } = new DOMParser().parseFromString(tokens[at]?.content ?? "", "text/html");
  return `<p>${escapeHtml(body.textContent ?? "")}</p>`;
};
rules.link_open = (tokens, at) =>
  `<button type="button" data-link="${escapeHtml(String(tokens[at]?.attrGet("href")))}">`;
rules.link_close = () => "</button>";
rules.image = (tokens, at) => `<em>${escapeHtml(tokens[at]?.content ?? "")}</em>`;
rules.table_open = () => '<div class="sh-scrolls" tabindex="0"><table>';
rules.table_close = () => "</table></div>";
rules.fence = rules.code_block = (tokens, at) => {
  const { info = "", content = "" } = tokens[at] ?? {};
  const code = `<pre><code>${escapeHtml(content)}</code></pre>`;
  return info.trim() === "mermaid" ? `<div data-diagram="${escapeHtml(content)}">${code}</div>` : code;
};

async function followLink(event: MouseEvent) {
  const href = (event.target as Element).closest<HTMLElement>("[data-link]")?.dataset.link;
  if (!href || !(await confirm({ title: t("Open this link?"), message: href, confirmLabel: t("Open link") }))) return;
  open(href, "_blank", "noopener,noreferrer");
}

type Props = { children: string; className?: string };

/** What an extension gets: the portal draws no diagram for one. */
export const Markdown = ({ children, className }: Props) => <Rendered className={className}>{children}</Rendered>;

export const Answer = ({ children }: Props) => <Rendered withDiagrams>{children}</Rendered>;

function Rendered({ children, className = "", withDiagrams = false }: Props & { withDiagrams?: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  const html = useMemo(() => markdown.render(children), [children]);
  const mode = useStore(themeMode);
  useEffect(() => {
    if (!withDiagrams) return;
    let current = true;
    for (const place of root.current!.querySelectorAll<HTMLElement>("[data-diagram]")) {
      drawDiagram(place.dataset.diagram!, mode).then(
        (svg) => current && (place.innerHTML = svg),
        // Its source stays in view.
        () => {},
      );
    }
    return () => void (current = false);
  }, [html, mode, withDiagrams]);
  return (
    <div
      ref={root}
      className={`sh-markdown ${className}`}
      onClick={(event) => void followLink(event)}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}
