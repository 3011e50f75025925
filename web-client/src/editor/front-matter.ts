/** Translates between offsets in a written text and places in the YAML of its front matter, which has only line feeds. */
import type { PositionRange } from "../markdown/offsets";
import type { Written } from "../markdown/write/writer";
import type { SourceRange } from "./api";

const yamlOf = ({ doc }: Written): string => doc.attrs.frontMatter ?? "";

function offsetOf({ text }: Written, at: number): number {
  const opening = /^.*(\r\n?|\n)/.exec(text)?.[0].length ?? 0;
  let offset = opening;
  for (let passed = 0; passed < at; passed++) offset += text.startsWith("\r\n", offset) ? 2 : 1;
  return offset;
}

export const sourceOfYaml = (written: Written, { from, to }: PositionRange): SourceRange => ({
  start: offsetOf(written, from),
  end: offsetOf(written, to),
});

/** The part of a range that lies in the YAML. An empty range may also stand right under its last line. */
export function yamlRange(written: Written, { start, end }: SourceRange): PositionRange | null {
  const { length } = yamlOf(written);
  if (!length || start > 2 * length + 100) return null;
  const whole = sourceOfYaml(written, { from: 0, to: length });
  const isInside =
    start < end
      ? start < whole.end && end > whole.start
      : whole.start <= start && start <= offsetOf(written, length + 1);
  const place = (offset: number) =>
    Math.min(length, written.text.slice(whole.start, Math.max(offset, whole.start)).replaceAll("\r\n", "\n").length);
  return isInside ? { from: place(start), to: place(end) } : null;
}

export function yamlText(written: Written, range: SourceRange): string {
  const { from = 0, to = 0 } = yamlRange(written, range) ?? {};
  return yamlOf(written).slice(from, to);
}
