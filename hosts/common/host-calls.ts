/** What a command can ask of the standalone host. One that runs in the background lasts while any is connected. */
export interface HostCalls {
  status(params: null): Promise<{ pid: number; port: number }>;
  /** Adds folders and files, by their real paths. Gives the address of the first file, or else of the page. */
  open(params: { paths: string[] }): Promise<{ address: string }>;
  /** Has a host that runs in the background stop, and gives its port. Any other gives none. */
  makeWay(params: null): Promise<{ port?: number }>;
}
