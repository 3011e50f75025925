/** State that React draws through `useSyncExternalStore`. */
export class Watched {
  private readonly watchers = new Set<() => void>();

  readonly watch = (watcher: () => void) => {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  };

  protected changed() {
    for (const watcher of [...this.watchers]) watcher();
  }
}
