declare module "markdown-it-mark" {
  export default function plugin(md: import("markdown-it").MarkdownIt): void;
}
