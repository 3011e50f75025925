import {
  ArrowLeft,
  Code2,
  Command,
  Download,
  Ellipsis,
  FileDown,
  FolderInput,
  Globe,
  Maximize2,
  Pencil,
  Pilcrow,
  Printer,
  Trash2,
} from "lucide-react";
import { useRef, useState } from "react";
import { directoryOf, joinPath } from "../../lib/paths";
import { useOpenDocument } from "../../session/open";
import { PathDialog } from "../../session/PathDialog";
import type { Saver } from "../../session/saving/Saver";
import type { SaveStatus } from "../../session/saving/state";
import { useDelete } from "../../session/useDelete";
import { useMove } from "../../session/useMove";
import type { OutletRefs } from "../../session/useLayout";
import { BarButton, IconButton } from "../../ui/buttons";
import { download, downloadUnsaved } from "../../ui/download";
import { Menu, MenuItem } from "../../ui/Menu";
import { RenameField } from "../../ui/RenameField";
import { useTexts } from "../../ui/texts";

interface BarProps {
  saver: Saver;
  status: SaveStatus;
  refs: OutletRefs;
  onBack(): void;
  onDeleted(): void;
  onFullPage?(): void;
  onPrint(): void;
  onWebPage(): void;
  onCommands(): void;
}

export function Bar({ saver, status, refs, onBack, onDeleted, onFullPage, onPrint, onWebPage, onCommands }: BarProps) {
  const { t, explain } = useTexts();
  const { api, folder, doc, saved, deleted, mode, setMode, flush, change, notify } = useOpenDocument();
  const askAndDelete = useDelete();
  const move = useMove();
  const [moving, setMoving] = useState(false);
  const [renaming, setRenaming] = useState(false);
  const actions = useRef<HTMLDivElement>(null);

  const notSaved = t("Not saved");
  const words = {
    saved: doc.readOnly ? t("Read-only") : t("Saved"),
    unsaved: t("Unsaved changes"),
    saving: t("Saving…"),
    failed: notSaved,
    conflict: notSaved,
    deleted: notSaved,
  }[status];
  const statusLine = `${words} · ${t("Revision {revision}", { revision: saved.revision })}`;

  async function downloadFile() {
    if (await flush()) download(api.downloadUrl(), doc.name);
    else downloadUnsaved(saver.text(), doc.name);
  }

  async function moveTo(path: string) {
    // Undoing the repair of the document's own links would break them.
    const moved = await change(() => move(folder, (dry) => api.move(path, dry)), { undoable: false });
    if (moved === null) throw new Error(t("Your text has to be saved first."));
    return moved;
  }

  async function remove() {
    try {
      if (await askAndDelete(folder, doc)) onDeleted();
    } catch (error) {
      notify(t("Could not delete: {reason}", { reason: explain(error) }), { tone: "error" });
    }
  }

  return (
    <>
      <div className="pd-bar">
        <IconButton icon={ArrowLeft} label={t("All documents")} onClick={onBack} />
        <div ref={refs.barStart} className="pd-outlet" />
        <div className="pd-bar-name">
          <h1 title={`${doc.label} (${doc.path})`}>{doc.label}</h1>
          <span className="pd-status" data-state={status} title={statusLine}>
            {statusLine}
          </span>
        </div>
        <div className="pd-bar-buttons">
          <div className="pd-modes" role="group" aria-label={t("View")} onMouseDown={(event) => event.preventDefault()}>
            <BarButton
              icon={Pilcrow}
              label={t("Visual")}
              aria-pressed={mode === "visual"}
              onClick={() => setMode("visual")}
            />
            <BarButton
              icon={Code2}
              label={t("Markdown")}
              aria-pressed={mode === "markdown"}
              onClick={() => setMode("markdown")}
            />
          </div>
          <div ref={refs.bar} className="pd-outlet" />
          <Menu
            label={t("Download")}
            trigger={(props) => <BarButton icon={Download} label={t("Download")} {...props} />}
          >
            <MenuItem icon={FileDown} onSelect={downloadFile}>
              {t("Markdown (.md)")}
            </MenuItem>
            <div ref={refs.downloads} role="group" />
            <MenuItem icon={Globe} onSelect={onWebPage}>
              {t("Web page (.html)")}
            </MenuItem>
            <MenuItem icon={Printer} keys="Ctrl+P" onSelect={onPrint}>
              {t("PDF (print)")}
            </MenuItem>
          </Menu>
          <div ref={actions} className="pd-outlet">
            <Menu
              label={t("Document actions")}
              trigger={(props) => (
                <IconButton icon={Ellipsis} label={t("Document actions")} disabled={deleted} {...props} />
              )}
            >
              <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
                {t("Rename")}
              </MenuItem>
              <MenuItem icon={FolderInput} onSelect={() => setMoving(true)}>
                {t("Move…")}
              </MenuItem>
              <MenuItem icon={Trash2} danger onSelect={remove}>
                {t("Delete")}
              </MenuItem>
              <div ref={refs.menu} role="group" className="pd-menu-more" />
              <MenuItem icon={Command} keys="Ctrl+Shift+P" onSelect={onCommands}>
                {t("All commands…")}
              </MenuItem>
            </Menu>
          </div>
          {onFullPage && <IconButton icon={Maximize2} label={t("Full page")} onClick={onFullPage} />}
        </div>
      </div>
      {moving && (
        <PathDialog
          folder={folder}
          request={{
            title: t("Move {name}", { name: doc.name }),
            action: t("Move"),
            path: doc.path,
            isDocument: true,
            focus: "directory",
            submit: moveTo,
          }}
          onClose={() => setMoving(false)}
        />
      )}
      {renaming && !deleted && (
        <RenameField
          name={doc.name}
          rename={(name) => moveTo(joinPath(directoryOf(doc.path), name))}
          onClose={() => {
            setRenaming(false);
            actions.current?.querySelector("button")?.focus();
          }}
        />
      )}
    </>
  );
}
