import {
  ChevronDown,
  createLucideIcon,
  Link,
  List,
  ListChecks,
  ListOrdered,
  ListTree,
  Minus,
  Redo2,
  Search,
  TextQuote,
  Undo2,
  type IconNode,
  type LucideIcon,
} from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { Editor, EditorModule, TextStyle, Toggle } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { OverText } from "../../session/outlets";
import { useEditorValue } from "../../session/useEditorValue";
import type { OutletRefs } from "../../session/useLayout";
import { Button, ToolButton } from "../../ui/buttons";
import { Menu, MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";
import { useOneTabStop } from "../../ui/useOneTabStop";
import { InsertMenu } from "./InsertMenu";
import { PictureFields } from "./PictureFields";
import { SlashMenu } from "./SlashMenu";
import { TableButton } from "./TableButton";

const OFFERED_STYLES = [
  "paragraph",
  "heading1",
  "heading2",
  "heading3",
  "heading4",
  "heading5",
  "heading6",
  "codeBlock",
] as const;
/** Where the toolbar is narrow these go, and the Insert menu or the list of all commands has them. */
const spareClass = (name: Toggle) =>
  /^(bold|italic)$/.test(name) ? "" : /List$|^quote$/.test(name) ? "pd-tool-spare" : "pd-tool-rare";
const keysOf = (style: TextStyle) => (style === "codeBlock" ? undefined : `Ctrl+Alt+${style.match(/\d/) ?? 0}`);
const readActive = (editor: Editor) => editor.active();

interface ToolbarProps {
  markButtons: EditorModule["markButtons"];
  refs: OutletRefs;
  /** Drawn over the buttons while a link's address is asked for. */
  linkField: ReactNode;
  onLink(): void;
  onFind(): void;
}

export function Toolbar({ markButtons, refs, linkField, onLink, onFind }: ToolbarProps) {
  const { t, language } = useTexts();
  const { editor, view, mode, doc, covered, side, setSide } = useOpenDocument();
  const active = useEditorValue(readActive);
  const away = !view || covered;
  const off = away || doc.readOnly;
  const marks = useMemo(
    () => markButtons.map((button) => ({ ...button, Icon: createLucideIcon(button.command, button.icon as IconNode) })),
    [markButtons],
  );
  const toolbar = useOneTabStop();

  function styleName(style: TextStyle) {
    if (style === "paragraph") return t("Normal text");
    return style === "codeBlock" ? t("Code block") : t("Heading {level}", { level: style.slice(-1) });
  }

  const toggle = (name: Toggle, icon: LucideIcon, label: string, keys?: string) => (
    <ToolButton
      key={name}
      icon={icon}
      label={label}
      keys={keys}
      className={spareClass(name)}
      disabled={off}
      aria-pressed={active?.[name] ?? false}
      onClick={() => editor?.run(name)}
    />
  );
  const linked = typeof active?.link === "string";

  return (
    <div className="pd-toolbar-frame">
      <div className="pd-toolbar" role="toolbar" aria-label={t("Formatting")} ref={toolbar}>
        {mode === "visual" && (
          <>
            <div className="pd-tools">
              <ToolButton
                icon={Undo2}
                label={t("Undo")}
                keys="Ctrl+Z"
                disabled={off || !active?.canUndo}
                onClick={() => editor?.run("undo")}
              />
              <ToolButton
                icon={Redo2}
                label={t("Redo")}
                keys="Ctrl+Shift+Z"
                className="pd-tool-rare"
                disabled={off || !active?.canRedo}
                onClick={() => editor?.run("redo")}
              />
            </div>
            <div className="pd-tools">
              <Menu
                label={t("Text style")}
                trigger={(props) => (
                  <Button variant="quiet" className="pd-style" title={t("Text style")} disabled={off} {...props}>
                    <span className="pd-unseen">{t("Text style")}: </span>
                    <span>{styleName(active?.style ?? "paragraph")}</span>
                    <ChevronDown aria-hidden />
                  </Button>
                )}
              >
                {OFFERED_STYLES.map((style) => (
                  <MenuItem
                    key={style}
                    checked={active?.style === style}
                    keys={keysOf(style)}
                    onSelect={() => choose(editor, style)}
                  >
                    {styleName(style)}
                  </MenuItem>
                ))}
              </Menu>
            </div>
            <div className="pd-tools">
              {marks.map(({ command, Icon, label, keys }) =>
                toggle(command, Icon, language.startsWith("de") ? label.de : label.en, keys),
              )}
              <ToolButton
                icon={Link}
                label={t("Link")}
                keys="Ctrl+K"
                disabled={off}
                aria-pressed={linked}
                onClick={() => (linked ? editor?.run("unlink") : onLink())}
              />
            </div>
            <div className="pd-tools">
              {toggle("bulletList", List, t("Bulleted list"), "Ctrl+Shift+8")}
              {toggle("orderedList", ListOrdered, t("Numbered list"), "Ctrl+Shift+7")}
              {toggle("taskList", ListChecks, t("Check list"), "Ctrl+Shift+9")}
            </div>
            <div className="pd-tools">
              {toggle("quote", TextQuote, t("Quote"))}
              <TableButton editor={off ? null : editor} inTable={active?.table ?? false} />
              <ToolButton
                icon={Minus}
                className="pd-tool-spare"
                label={t("Horizontal line")}
                disabled={off}
                onClick={() => editor?.run("rule")}
              />
              <InsertMenu disabled={off} />
            </div>
          </>
        )}
        <div ref={refs.toolbar} className="pd-tools" />
        <div className="pd-tools pd-tools-end">
          <ToolButton icon={Search} label={t("Find and replace")} keys="Ctrl+F" disabled={away} onClick={onFind} />
          <ToolButton
            icon={ListTree}
            label={t("Outline")}
            disabled={away}
            aria-expanded={side === "outline"}
            onClick={() => setSide(side === "outline" ? null : "outline")}
          />
        </div>
      </div>
      {editor && !off && <SlashMenu editor={editor} />}
      {editor && !off && active?.picture && (
        <OverText>
          <PictureFields key={JSON.stringify(active.picture)} editor={editor} picture={active.picture} />
        </OverText>
      )}
      {!off && linkField}
    </div>
  );
}

function choose(editor: Editor | null, style: TextStyle) {
  if (editor?.active().style !== style) editor?.run(style);
  editor?.focus();
}
