// The server says in English what Markdown could not hold of a Word file.
import type { Texts } from "../../ui/texts";

const sentences = (t: Texts["t"], name: string) => [
  t("Signs from a symbol font were left out."),
  t("Words typed between the brackets of a missing picture were left out."),
  t("Tracked changes inside a formula were accepted."),
  t("Of a group of pictures, only the first was kept."),
  t("An embedded object was kept only as its picture, if it had one."),
  t("Text boxes became ordinary paragraphs."),
  t("Shapes, charts or diagrams were left out."),
  t("A table inside a table became text in its cell."),
  t("An embedded file was left out."),
  t("Merged cells of a table were split."),
  t("Headers and footers were left out."),
  t("The automatic numbers of headings were left out."),
  t("Lists and headings in a table became lines of their cells."),
  t("Links to places that are not headings became plain words."),
  t("Some changes or comments have no words to stand on. They are in the list of comments."),
  t("Pictures that are not in the file were left out."),
  t("The picture {name} was left out: a browser cannot show its format.", { name }),
  t("The picture {name} was left out: it is over 1 MB, and could not be made smaller.", { name }),
];

export function translateLoss(t: Texts["t"], sentence: string): string {
  const name = /^The picture (.*) was left out: /s.exec(sentence)?.[1] ?? "";
  const english = sentences((text) => text.replace("{name}", () => name), name);
  return sentences(t, name)[english.indexOf(sentence)] ?? sentence;
}
