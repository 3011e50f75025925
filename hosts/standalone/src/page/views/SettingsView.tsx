import { Settings, Trash2 } from "lucide-react";
import type { Overview } from "../../protocol.ts";
import { change } from "../overview.ts";
import { askBeforeDeleting, language, themeChoice } from "../settings.ts";
import { useStore } from "../store.ts";
import { t } from "../texts.tsx";
import { Segments } from "../ui/controls.tsx";
import { confirm } from "../ui/dialogs.tsx";
import { PageHeader } from "../ui/frames.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Switch } from "../ui/Switch.tsx";
import { folderName } from "./names.ts";
import { NoModel } from "./NoModel.tsx";
import { PathForm } from "./PathForm.tsx";
import { useAttempt } from "./useAttempt.tsx";

function Choices() {
  const asks = useStore(askBeforeDeleting) === "yes";
  const languages = [
    { id: "en", label: "English" },
    { id: "de", label: "Deutsch" },
  ] as const;
  const themes = [
    { id: "system", label: t("System") },
    { id: "light", label: t("Light") },
    { id: "dark", label: t("Dark") },
  ] as const;
  return (
    <ul className="sh-rows">
      <li>
        <Segments
          showLabel
          label={t("Language")}
          value={useStore(language)}
          options={[...languages]}
          onChange={(id) => language.set(id)}
        />
      </li>
      <li>
        <Segments
          showLabel
          label={t("Theme")}
          value={useStore(themeChoice)}
          options={[...themes]}
          onChange={(id) => themeChoice.set(id)}
        />
      </li>
      <li>
        <label className="sh-row">
          <span>{t("Ask before deleting")}</span>
          <Switch on={asks} onToggle={() => askBeforeDeleting.set(asks ? "no" : "yes")} />
        </label>
      </li>
    </ul>
  );
}

async function forgetFolder(path: string) {
  const title = t("Remove {name}?", { name: folderName(path) });
  const message = t("Its chats are deleted. Its files, their history and their comments stay.");
  if (await confirm({ title, message, confirmLabel: t("Remove"), danger: true, deletes: true })) {
    await change("DELETE", "/host/folders", { path });
  }
}

export function SettingsView({ overview: { folders, model, piCommand } }: { overview: Overview }) {
  const { attempt, failure } = useAttempt();
  return (
    <>
      <PageHeader
        icon={<Settings />}
        title={t("Settings")}
        description={t("How this page looks, and where the agent works.")}
      />
      <Choices />
      <h2>{t("Folders")}</h2>
      <ul className="sh-rows">
        {folders.map((path) => (
          <li key={path} className="sh-row">
            <div>
              <h3>{folderName(path)}</h3>
              <code className="sh-hint">{path}</code>
            </div>
            <IconButton
              label={t("Remove {name}", { name: folderName(path) })}
              icon={Trash2}
              onClick={() => attempt(() => forgetFolder(path))}
            />
          </li>
        ))}
      </ul>
      {failure}
      <PathForm label={t("Absolute path of a folder")} action={t("Add folder")} route="/host/folders" />
      {model !== undefined && <h2>{t("Agent")}</h2>}
      {model === null && <NoModel piCommand={piCommand} />}
      {model && <p>{t("The agent is pi, with your own pi settings. Its model is {model}.", { model })}</p>}
    </>
  );
}
