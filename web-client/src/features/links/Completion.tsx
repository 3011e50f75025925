import { useImperativeHandle, useLayoutEffect, type Ref } from "react";
import { useOpenDocument } from "../../session/open";
import { Choices, useChoices } from "./Choices";
import { Floating } from "./Floating";
import type { Handlers, LinkPlugin, Typed } from "./plugin";
import { useSuggestions } from "./suggestions";

interface CompletionProps {
  plugin: LinkPlugin;
  typed: Typed;
  keys: Ref<Handlers["onKey"]>;
}

/** The list under a typed `[[`. */
export function Completion({ plugin, typed, keys }: CompletionProps) {
  const { editor } = useOpenDocument();
  const suggestions = useSuggestions(typed.query, true);
  const choices = useChoices(typed.query, suggestions, true, ({ address }) => plugin.complete(address()));

  useImperativeHandle(keys, () => (event) => {
    if (event.key !== "Escape" || suggestions.length === 0) return choices.onKey(event);
    event.stopPropagation();
    plugin.dismiss();
    return true;
  });

  useLayoutEffect(() => {
    const attributes = Object.entries(choices.aria);
    for (const [name, value] of attributes) if (value) editor?.dom.setAttribute(name, value);
    return () => attributes.forEach(([name]) => editor?.dom.removeAttribute(name));
  });

  if (suggestions.length === 0) return null;
  return (
    <Floating beside={typed.box} className="pd-link-choices">
      <Choices {...choices} />
    </Floating>
  );
}
