import { CheckCheck, Ellipsis, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../api/wire";
import { IconButton } from "../ui/buttons";
import { Menu, MenuItem } from "../ui/Menu";
import { useTexts } from "../ui/texts";
import { waitingIn, type RunAction } from "./runs";

interface RunMenuProps {
  run: Run;
  onAction(action: RunAction): void;
  /** More items. */
  children?: ReactNode;
}

/** What can be done to a run in all of its documents at once. */
export function RunMenu({ run, onAction, children }: RunMenuProps) {
  const { t } = useTexts();
  const waits = waitingIn(run.documents) > 0;
  return (
    <Menu
      label={t("Run actions")}
      trigger={(props) => <IconButton icon={Ellipsis} label={t("Run actions")} {...props} />}
    >
      {(waits || run.documents.some((it) => it.new && !it.deleted)) && (
        <MenuItem icon={CheckCheck} onSelect={() => onAction("keep")}>
          {t("Keep the run")}
        </MenuItem>
      )}
      {waits && (
        <MenuItem icon={Undo2} onSelect={() => onAction("rest")}>
          {t("Undo what still waits")}
        </MenuItem>
      )}
      {!run.undone && (
        <MenuItem icon={Undo2} onSelect={() => onAction("undo")}>
          {t("Undo the whole run")}
        </MenuItem>
      )}
      {children}
    </Menu>
  );
}
