import { Activity } from "lucide-react";
import { useEffect } from "react";
import { useOpenDocument } from "../../session/open";
import { InMenu } from "../../session/outlets";
import { MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";

/** Ends an open document's time as a new one, and leads to its folder's Activity. */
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
