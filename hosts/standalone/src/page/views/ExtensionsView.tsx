import { Puzzle, Trash2 } from "lucide-react";
import type { Extension } from "../../protocol.ts";
import { change } from "../overview.ts";
import { loadErrors } from "../portal/loader.ts";
import { useStore } from "../store.ts";
import { t } from "../texts.tsx";
import { confirm } from "../ui/dialogs.tsx";
import { Empty, ErrorBanner, PageHeader, WarnBanner } from "../ui/frames.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Switch } from "../ui/Switch.tsx";
import { PathForm } from "./PathForm.tsx";
import { useAttempt } from "./useAttempt.tsx";

function ExtensionRow({ extension }: { extension: Extension }) {
  const { path, name, version, description, enabled, shadowed, client } = extension;
  const { attempt, failure } = useAttempt();
  const loadError = useStore(loadErrors)[name];
  const error = extension.error ?? (client && loadError);
  async function remove() {
    const message = t("Its files and its data stay, and are used again if you install it again.");
    if (
      await confirm({
        title: t("Remove {name}?", { name }),
        message,
        confirmLabel: t("Remove"),
        danger: true,
        deletes: true,
      })
    ) {
      await change("DELETE", "/host/extensions", { path });
    }
  }
  return (
    <li>
      <div className="sh-row">
        <div>
          <h3>
            {name} <span className="sh-hint">{version}</span>
          </h3>
          <p>{description}</p>
          <code className="sh-hint">{path}</code>
        </div>
        <Switch
          on={enabled}
          label={name}
          onToggle={() => attempt(() => change("POST", `/host/extensions/${enabled ? "off" : "on"}`, { path }))}
        />
        <IconButton label={t("Remove {name}", { name })} icon={Trash2} onClick={() => attempt(remove)} />
      </div>
      {shadowed && <WarnBanner>{t("A package of the same name stands above it, so this one is not used.")}</WarnBanner>}
      {error && <ErrorBanner>{error}</ErrorBanner>}
      {failure}
    </li>
  );
}

export function ExtensionsView({ extensions }: { extensions: Extension[] }) {
  const description = t(
    "Packages that add pages, panels and tools. They run with your rights, so install only what you trust.",
  );
  return (
    <>
      <PageHeader icon={<Puzzle />} title={t("Extensions")} description={description} />
      {extensions.length === 0 ? (
        <Empty>{t("Nothing is installed.")}</Empty>
      ) : (
        <ul className="sh-rows">
          {extensions.map((extension) => (
            <ExtensionRow key={extension.path} extension={extension} />
          ))}
        </ul>
      )}
      <PathForm label={t("Absolute path of a built package")} action={t("Install")} route="/host/extensions" />
    </>
  );
}
