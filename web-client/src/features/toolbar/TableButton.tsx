import { Table } from "lucide-react";
import type { Editor, TableCommand } from "../../editor/api";
import { ToolButton } from "../../ui/buttons";
import { Menu, MenuItem, MenuRule } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";

/** Makes a table, and inside one opens its row and column commands. */
export function TableButton({ editor, inTable }: { editor: Editor | null; inTable: boolean }) {
  const { t } = useTexts();
  if (!editor || !inTable) {
    return (
      <ToolButton
        icon={Table}
        label={t("Table")}
        className="pd-tool-rare"
        disabled={!editor}
        onClick={() => editor?.run("table")}
      />
    );
  }
  return (
    <Menu
      label={t("Table")}
      trigger={(props) => <ToolButton icon={Table} label={t("Table")} className="pd-on" {...props} />}
    >
      <TableCommands editor={editor} />
    </Menu>
  );
}

function TableCommands({ editor }: { editor: Editor }) {
  const { t } = useTexts();
  const item = (command: TableCommand, label: string) => (
    <MenuItem danger={command === "deleteTable"} disabled={!editor.can(command)} onSelect={() => editor.run(command)}>
      {label}
    </MenuItem>
  );
  return (
    <>
      {item("addRowBefore", t("Add row above"))}
      {item("addRowAfter", t("Add row below"))}
      {item("deleteRow", t("Delete row"))}
      <MenuRule />
      {item("addColumnBefore", t("Add column left"))}
      {item("addColumnAfter", t("Add column right"))}
      {item("deleteColumn", t("Delete column"))}
      <MenuRule />
      {item("alignLeft", t("Align left"))}
      {item("alignCenter", t("Align centre"))}
      {item("alignRight", t("Align right"))}
      <MenuRule />
      {item("deleteTable", t("Delete table"))}
    </>
  );
}
