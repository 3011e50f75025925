import { t, tx } from "../texts.tsx";
import { WarnBanner } from "../ui/frames.tsx";

export function Untrusted({ folder, file }: { folder: string; file: string }) {
  return (
    <WarnBanner className="sh-no-model">
      <strong>{t("This folder's own pi settings, extensions and skills were not loaded.")}</strong>
      <p>
        {tx("They can run any code. If you trust the folder, add this entry to {file} and send your next message:", {
          file: <code>{file}</code>,
        })}
      </p>
      <code className="sh-command">{JSON.stringify({ [folder]: true })}</code>
    </WarnBanner>
  );
}
