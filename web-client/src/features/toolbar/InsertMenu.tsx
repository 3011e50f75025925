import { Image, Plus } from "lucide-react";
import { ToolButton } from "../../ui/buttons";
import { Menu, MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";
import { useInsertions } from "./insertions";

/** The toolbar's Picture button and Insert menu. */
export function InsertMenu({ disabled }: { disabled: boolean }) {
  const { t } = useTexts();
  const { insert } = useInsertions();
  return (
    <>
      <ToolButton
        icon={Image}
        className="pd-tool-spare"
        label={t("Picture")}
        disabled={disabled}
        onClick={() => insert("picture")}
      />
      <Menu
        label={t("Insert")}
        trigger={(props) => <ToolButton icon={Plus} label={t("Insert")} keys="/" disabled={disabled} {...props} />}
      >
        <Items />
      </Menu>
    </>
  );
}

function Items() {
  const { insertions, can, insert } = useInsertions();
  return insertions.map(
    (insertion) =>
      !insertion.isStyle && (
        <MenuItem
          key={insertion.name}
          icon={insertion.icon}
          keys={insertion.keys}
          disabled={!can(insertion)}
          onSelect={() => insert(insertion.name)}
        >
          {insertion.label}
        </MenuItem>
      ),
  );
}
