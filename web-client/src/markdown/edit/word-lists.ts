/** Lists that are pasted from Word. */

/** Word has no list elements: an item is a paragraph whose style names its list and level, and whose marker is text. */
export function nestWordLists(html: DocumentFragment): void {
  let open: { list: HTMLElement; level: number; id: string }[] = [];
  for (const paragraph of html.querySelectorAll("p[style*=mso-list]")) {
    const [, id, digits] = /mso-list:\s*(l\d+)\s+level(\d+)/i.exec(paragraph.getAttribute("style")!) ?? [];
    if (!id) continue;
    const level = Number(digits);
    const shown = [...paragraph.querySelectorAll("[style]")].find((it) =>
      /mso-list:\s*ignore/i.test(it.getAttribute("style")!),
    );
    const marker = shown?.textContent!.trim() ?? "";
    const tag = /\d|^\(?[a-z]+[.)]$/i.test(marker) ? "ol" : "ul";
    shown?.remove();
    if (paragraph.previousElementSibling !== open[0]?.list) open = [];
    while (open.length > 1 && open.at(-2)!.level >= level) open.pop();
    const last = open.at(-1);
    if (last && last.level >= level && (last.list.localName !== tag || (tag === "ol" && last.id !== id))) open.pop();
    else if (last && last.level > level) last.level = level;
    if (!open.length || open.at(-1)!.level < level) {
      const list = document.createElement(tag);
      if (tag === "ol") list.setAttribute("start", /(\d+)\D*$/.exec(marker)?.[1] ?? "1");
      if (open.length) open.at(-1)!.list.lastElementChild!.append(list);
      else paragraph.before(list);
      open.push({ list, level, id });
    }
    open.at(-1)!.list.appendChild(document.createElement("li")).append(paragraph);
  }
}
