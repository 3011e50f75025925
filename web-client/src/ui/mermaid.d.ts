/** The build copies this file and gives its relative address. */
declare module "@mermaid-js/tiny/dist/mermaid.tiny.js" {
  const address: string;
  export default address;
}
