import { Activity } from "lucide-react";
import { useEffect } from "react";
import { useOpenDocument } from "../../session/open";
import { InMenu } from "../../session/outlets";
import { MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";

/** Marks the open document as seen, and adds its folder's Activity to the menu. */
export function InDocument({ onOpen, mayLeave }: { onOpen(folder: string): void; mayLeave(): Promise<boolean> }) {
  const { t } = useTexts();
  const { folder, api } = useOpenDocument();
  // If this fails, the document stays marked until it is opened again.
  useEffect(() => void api.seen().catch(() => {}), [api]);
  return (
    <InMenu>
      <MenuItem icon={Activity} onSelect={async () => (await mayLeave()) && onOpen(folder)}>
        {t("Activity")}
      </MenuItem>
    </InMenu>
  );
}
