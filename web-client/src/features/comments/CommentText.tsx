// A comment's words. The portal's own Markdown would strip what looks like HTML, such as the type in `Vec<String>`.
import { createContext, useContext, useMemo } from "react";
import type { EditorModule } from "../../editor/api";

/** The parser is in the editor's chunk. Without it a comment is shown as it was typed. */
export const RenderComment = createContext<EditorModule["renderComment"] | undefined>(undefined);

export function CommentText({ body }: { body: string }) {
  const render = useContext(RenderComment);
  const html = useMemo(() => render?.(body), [body, render]);
  return html ? (
    <div className="pd-comment-body" dangerouslySetInnerHTML={{ __html: html }} />
  ) : (
    <div className="pd-comment-body pd-comment-plain">{body}</div>
  );
}
