// The note on a chat's own document whose chat is deleted: no agent can be asked about it.
import { useOpenDocument } from "../../session/open";
import { InNotes } from "../../session/outlets";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { useDiscussion } from "./discussion";

export function ChatGone() {
  const { t, explain } = useTexts();
  const { api, refresh, notify, focusText } = useOpenDocument();
  const { feed } = useDiscussion();

  async function share() {
    try {
      await api.share();
      await Promise.all([refresh(), feed.load()]);
      focusText();
      notify(t("Every chat in this folder can now read the document."), { key: "share" });
    } catch (error) {
      notify(explain(error), { tone: "error", key: "share" });
    }
  }

  return (
    <InNotes>
      <Note actions={<Button onClick={share}>{t("Give it to the folder")}</Button>}>
        {t("This document belongs to a chat that was deleted, so no agent can read it.")}
      </Note>
    </InNotes>
  );
}
