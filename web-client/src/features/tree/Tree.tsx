// The folder's documents by directory, beside the text.
import { FilePlus, X } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type DragEvent, type KeyboardEvent } from "react";
import type { DocumentAddress, Opening } from "../../api/address";
import { directoryOf } from "../../lib/paths";
import { PathDialog } from "../../session/PathDialog";
import { TrashNotice } from "../../session/TrashNotice";
import { IconButton } from "../../ui/buttons";
import { moveFocus } from "../../ui/keys";
import { FailureNote, Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { ancestorsOf, canMoveInto, directoriesOf, expandedAfterMove, visibleRows, type Row } from "./rows";
import { RowMenu, TreeRow } from "./TreeRow";
import { useDocuments } from "../../session/useDocuments";
import { useTreeActions } from "./useTreeActions";

interface TreeProps extends DocumentAddress {
  onOpen(opening: Opening): void;
  /** The open document was deleted here. */
  onBack(): void;
  onClose(): void;
}

export function Tree({ folder, id, onOpen, onBack, onClose }: TreeProps) {
  const { t, explain } = useTexts();
  const { answer, failure, reload } = useDocuments(folder);
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const actions = useTreeActions(folder, {
    reload,
    onOpen,
    onDeleted: (deleted) => deleted === id && onBack(),
    onMoved: (from, to) => setExpanded((before) => expandedAfterMove(before, from, to)),
  });
  const directories = useMemo(() => directoriesOf(answer?.documents ?? []), [answer]);
  const rows = useMemo(() => visibleRows(directories, expanded), [directories, expanded]);
  const list = useRef<HTMLUListElement>(null);

  const current = answer?.documents.find((doc) => doc.id === id)?.path;
  const [focused, setFocused] = useState<string>();
  const [revealed, setRevealed] = useState<string>();
  if (current && current !== revealed) {
    setRevealed(current);
    setFocused(current);
    setExpanded(new Set([...expanded, ...ancestorsOf(current)]));
  }
  useEffect(() => void list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }), [revealed]);
  const tabStop = rows.find(({ path }) => path === focused) ?? rows[0];
  // A menu for every row would make a long tree slow.
  const [hovered, setHovered] = useState<string>();

  const toggle = (path: string) =>
    setExpanded(new Set(expanded.has(path) ? [...expanded].filter((other) => other !== path) : [...expanded, path]));

  function onKeyDown(event: KeyboardEvent, row: Row, index: number) {
    const names = [...list.current!.querySelectorAll<HTMLElement>(".pd-tree-name")];
    if (event.target !== names[index]) return;
    const isOpen = expanded.has(row.path);
    if (!row.doc && event.key === (isOpen ? "ArrowLeft" : "ArrowRight")) toggle(row.path);
    else if (event.key === "ArrowLeft") names[rows.findIndex(({ path }) => path === directoryOf(row.path))]?.focus();
    else if (event.key === "F2") actions.askToMove(row, "name");
    else if (event.key === "Delete" && row.doc) void actions.remove(row.doc);
    else return moveFocus(event.nativeEvent, names, "down");
    event.preventDefault();
  }

  const dragged = useRef<Row | null>(null);
  const [target, setTarget] = useState<string | null>(null);
  const dropInto = (directory: string) => ({
    onDragOver(event: DragEvent) {
      event.stopPropagation();
      const allowed = dragged.current && canMoveInto(dragged.current.path, directory);
      if (allowed) event.preventDefault();
      setTarget(allowed ? directory : null);
    },
    onDrop(event: DragEvent) {
      event.preventDefault();
      event.stopPropagation();
      if (dragged.current) void actions.drop(dragged.current, directory);
    },
  });
  function drag(row: Row | null, event: DragEvent) {
    // A type of its own, or the text would take the row as something to insert.
    if (row) event.dataTransfer.setData("application/x-document-path", row.path);
    else setTarget(null);
    dragged.current = row;
  }

  return (
    <nav className="pd-root pd-tree" aria-label={t("Documents in this folder")}>
      <div className="pd-tree-head">
        <h2 title={answer?.folder.path}>{answer?.folder.name ?? t("Documents")}</h2>
        <IconButton
          icon={FilePlus}
          label={t("New document")}
          onClick={() => actions.askToCreate(directoryOf(current ?? "documents/"))}
        />
        <IconButton icon={X} label={t("Hide the tree")} onClick={onClose} />
      </div>
      <div className="pd-tree-notes">
        <TrashNotice onRestored={reload} />
        {failure !== undefined && <FailureNote failure={failure} onRetry={reload} />}
        {actions.failure !== null && (
          <Note tone="error" onDismiss={actions.clearFailure}>
            {explain(actions.failure)}
          </Note>
        )}
        {answer?.including && <Note>{t("Including documents: {done} of {total}", answer.including)}</Note>}
      </div>
      <ul ref={list} className="pd-tree-rows" data-dropping={target === "" || undefined} {...dropInto("")}>
        {rows.map((row, index) => (
          <li
            key={row.doc?.id ?? `${row.path}/`}
            draggable
            data-dropping={target === row.path || undefined}
            onDragStart={(event) => drag(row, event)}
            onDragEnd={(event) => drag(null, event)}
            onFocus={() => setFocused(row.path)}
            onPointerEnter={() => setHovered(row.path)}
            onKeyDown={(event) => onKeyDown(event, row, index)}
            {...dropInto(row.doc ? directoryOf(row.path) : row.path)}
          >
            <TreeRow
              folder={folder}
              row={row}
              expanded={expanded.has(row.path)}
              current={row.path === current}
              focused={row === tabStop}
              onToggle={() => toggle(row.path)}
              onOpen={onOpen}
            />
            {(row === tabStop || row.path === hovered) && <RowMenu row={row} actions={actions} />}
          </li>
        ))}
      </ul>
      {actions.dialog && <PathDialog folder={folder} request={actions.dialog} onClose={actions.closeDialog} />}
    </nav>
  );
}
