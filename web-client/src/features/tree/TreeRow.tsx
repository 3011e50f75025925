import { ChevronDown, ChevronRight, Ellipsis, FilePlus, FileText, FolderInput, Pencil, Trash2 } from "lucide-react";
import type { Opening } from "../../api/address";
import { fileNameOf } from "../../lib/paths";
import { IconButton } from "../../ui/buttons";
import { DocumentLink } from "../../ui/DocumentLink";
import { Menu, MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";
import { nameOf, type Row } from "./rows";
import type { TreeActions } from "./useTreeActions";

interface TreeRowProps {
  folder: string;
  row: Row;
  expanded: boolean;
  /** Its document is the open one. */
  current: boolean;
  /** It is the tree's one stop of the Tab key. */
  focused: boolean;
  onToggle(): void;
  onOpen(opening: Opening): void;
}

export function TreeRow({ folder, row, expanded, current, focused, onToggle, onOpen }: TreeRowProps) {
  const { t } = useTexts();
  const { doc, path, depth } = row;
  const Icon = doc ? FileText : expanded ? ChevronDown : ChevronRight;
  const shared = {
    className: "pd-tree-name",
    title: path,
    tabIndex: focused ? 0 : -1,
    style: { paddingInlineStart: `${0.5 + 0.875 * depth}rem` },
    children: (
      <>
        <Icon aria-hidden />
        <span>{nameOf(row)}</span>
        {doc && doc.unreviewed + doc.answeredThreads + doc.newThreads > 0 && (
          <span className="pd-tree-dot" role="img" aria-label={t("Waits for you")} />
        )}
      </>
    ),
  };
  return doc ? (
    <DocumentLink
      to={{ folder, id: doc.id }}
      onOpen={onOpen}
      aria-current={current ? "page" : undefined}
      draggable={false}
      {...shared}
    />
  ) : (
    <button type="button" aria-expanded={expanded} onClick={onToggle} {...shared} />
  );
}

export function RowMenu({ row, actions }: { row: Row; actions: TreeActions }) {
  const { t } = useTexts();
  const { doc, path } = row;
  const label = t("Actions for {name}", { name: fileNameOf(path) });
  return (
    <Menu label={label} trigger={(props) => <IconButton icon={Ellipsis} label={label} {...props} />}>
      {!doc && (
        <MenuItem icon={FilePlus} onSelect={() => actions.askToCreate(path)}>
          {t("New document")}
        </MenuItem>
      )}
      <MenuItem icon={Pencil} onSelect={() => actions.askToMove(row, "name")}>
        {t("Rename")}
      </MenuItem>
      <MenuItem icon={FolderInput} onSelect={() => actions.askToMove(row, "directory")}>
        {t("Move…")}
      </MenuItem>
      {doc && (
        <MenuItem icon={Trash2} danger onSelect={() => actions.remove(doc)}>
          {t("Delete")}
        </MenuItem>
      )}
    </Menu>
  );
}
