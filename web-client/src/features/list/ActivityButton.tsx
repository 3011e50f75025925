import { Activity } from "lucide-react";
import { Button } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";

export function ActivityButton({ onClick }: { onClick(): void }) {
  const { t } = useTexts();
  return (
    <Button variant="quiet" icon={Activity} onClick={onClick}>
      {t("Activity")}
    </Button>
  );
}
