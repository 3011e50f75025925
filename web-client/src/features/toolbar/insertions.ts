// What the Insert menu and the `/` menu offer.
import {
  Heading1,
  Heading2,
  Heading3,
  Heading4,
  Heading5,
  Heading6,
  Image,
  List,
  ListChecks,
  ListOrdered,
  Minus,
  SquareCode,
  Table,
  TextQuote,
  Info,
  ListCollapse,
  Sigma,
  SquareSigma,
  Superscript,
  TableProperties,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import type { CommandName } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { useTexts } from "../../ui/texts";

export interface Insertion {
  /** It is found by this too, in any language. */
  name: CommandName | "picture";
  icon: LucideIcon;
  label: string;
  keys?: string;
  /** The text style menu has it, so the Insert menu does not. */
  isStyle?: boolean;
}

const HEADING_ICONS = [Heading1, Heading2, Heading3, Heading4, Heading5, Heading6];

export function useInsertions() {
  const { t } = useTexts();
  const { editor } = useOpenDocument();
  const headings = HEADING_ICONS.map((icon, index) => ({
    name: `heading${index + 1}` as CommandName,
    icon,
    label: t("Heading {level}", { level: index + 1 }),
    isStyle: true,
  }));
  const insertions: Insertion[] = [
    ...headings.slice(0, 3),
    { name: "bulletList", icon: List, label: t("Bulleted list") },
    { name: "orderedList", icon: ListOrdered, label: t("Numbered list") },
    { name: "taskList", icon: ListChecks, label: t("Check list") },
    { name: "quote", icon: TextQuote, label: t("Quote") },
    { name: "table", icon: Table, label: t("Table") },
    { name: "picture", icon: Image, label: t("Picture") },
    { name: "codeBlock", icon: SquareCode, label: t("Code block") },
    { name: "mathBlock", icon: SquareSigma, label: t("Formula") },
    { name: "mathInline", icon: Sigma, label: t("Inline formula"), keys: "Ctrl+Shift+E" },
    { name: "footnote", icon: Superscript, label: t("Footnote"), keys: "Ctrl+Alt+F" },
    { name: "callout", icon: Info, label: t("Callout") },
    { name: "diagram", icon: Workflow, label: t("Diagram") },
    { name: "details", icon: ListCollapse, label: t("Folded section") },
    { name: "frontMatter", icon: TableProperties, label: t("Properties") },
    { name: "rule", icon: Minus, label: t("Horizontal line") },
    ...headings.slice(3),
  ];

  function choosePictures() {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", multiple: true });
    input.addEventListener("change", () => editor?.addPictures([...(input.files ?? [])]));
    input.click();
  }

  return {
    insertions,
    can: ({ name }: Insertion) => name === "picture" || editor?.can(name) === true,
    insert: (name: Insertion["name"]) => void (name === "picture" ? choosePictures() : editor?.run(name)),
  };
}
