// Texts are English literals passed to t() and tp(). Their German is in the german.ts files.
import { useMemo } from "react";
import type { Portal } from "../api/portal";
import { explain } from "./refusals";
import { usePortal } from "./services";

export type Texts = ReturnType<typeof textsOf>;

const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes far longer than using it, and a list can have a thousand dates. */
function dateFormat(language: string): Intl.DateTimeFormat {
  const format =
    dateFormats.get(language) ?? new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  dateFormats.set(language, format);
  return format;
}

function textsOf(portal: Portal, language: string) {
  const t: Portal["t"] = (text, vars) => portal.t(text, vars);
  const tp: Portal["tp"] = (count, one, other, vars) => portal.tp(count, one, other, vars);
  return {
    language,
    t,
    tp,
    /** Any error as a sentence in the person's language. */
    explain: (error: unknown) => explain(t, error),
    /** A shortcut such as Ctrl+Shift+P, as this keyboard is labelled. */
    keyNames: (keys: string) =>
      keys.replace("Ctrl", /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : t("Ctrl")).replace("Shift", t("Shift")),
    /** Date and time of day. */
    when: (moment: string) => dateFormat(language).format(new Date(moment)),
  };
}

/** The same object until the language changes. */
export function useTexts(): Texts {
  const portal = usePortal();
  const language = portal.locale.use();
  return useMemo(() => textsOf(portal, language), [portal, language]);
}
