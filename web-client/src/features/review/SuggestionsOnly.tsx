import { MessageSquareDiff } from "lucide-react";
import { useOpenDocument } from "../../session/open";
import { InFoot, InMenu } from "../../session/outlets";
import { MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";

/** The switch that turns every edit of the agent into a suggestion. */
export function SuggestionsOnly() {
  const open = useOpenDocument();
  const { t, explain } = useTexts();
  const on = open.doc.suggestionsOnly;

  async function toggle() {
    try {
      await open.api.setSuggestionsOnly(!on);
      await open.refresh();
      const message = on
        ? t("The agent edits this document directly again.")
        : t("The agent can only suggest changes to this document now.");
      open.notify(message, { key: "suggestions-only" });
    } catch (error) {
      open.notify(explain(error), { tone: "error", key: "suggestions-only" });
    }
  }

  return (
    <>
      <InMenu>
        <MenuItem icon={MessageSquareDiff} checked={on} disabled={open.deleted} onSelect={() => void toggle()}>
          {t("Suggestions only")}
        </MenuItem>
      </InMenu>
      {on && (
        <InFoot>
          <span>{t("The agent only suggests")}</span>
        </InFoot>
      )}
    </>
  );
}
