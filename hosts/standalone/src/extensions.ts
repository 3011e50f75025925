// The installed packages, and keeping what runs in step with them.
import path from "node:path";
import { realFolder } from "./folders.ts";
import { ServerPart, type HostParts } from "./server-part.ts";
import { type Manifest, readManifest, revisionOf } from "./manifest.ts";
import type { Extension } from "./protocol.ts";
import { messageOf, Refusal } from "./errors.ts";
import type { Installed, State } from "./state.ts";

type Found = Installed & { manifest?: Manifest; error?: string; shadowed: boolean };

function addressOf({ name, client }: Manifest, file?: string) {
  if (!client || !file) return undefined;
  const inWebFolder = path.relative(path.dirname(client), file).split(path.sep).map(encodeURIComponent).join("/");
  return `/api/extension-ui/${name}/${inWebFolder}?v=${revisionOf(file)}`;
}

export class Extensions {
  readonly #serverParts = new Map<string, ServerPart>();
  #found: Found[] = [];
  #listed: Extension[] = [];
  #syncing = Promise.resolve();

  constructor(
    private readonly state: State,
    private readonly host: HostParts,
  ) {}

  list() {
    return this.#listed;
  }

  serverParts() {
    return [...this.#serverParts.values()];
  }

  factories() {
    return this.serverParts().flatMap((part) => part.factories);
  }

  /** The folders that are served to the page, by package name. */
  webFolders() {
    return this.#active().flatMap(({ name, client }) => (client ? [{ name, folder: path.dirname(client) }] : []));
  }

  /** Installing a package again takes up its new build. Of two packages with one name the first wins. */
  install(folder: string, place: "first" | "last" = "last") {
    const home = realFolder(folder);
    readManifest(home);
    const { packages } = this.state.saved;
    const known = packages.find((each) => each.path === home);
    const entry = known ?? { path: home, enabled: true };
    if (place === "first") return this.#change([entry, ...packages.filter((each) => each !== entry)]);
    return this.#change(known ? packages : [...packages, entry]);
  }

  setEnabled(home: string, enabled: boolean) {
    const wanted = this.#installed(home);
    return this.#change(this.state.saved.packages.map((each) => (each === wanted ? { ...each, enabled } : each)));
  }

  /** The package's data folder stays. */
  remove(home: string) {
    const unwanted = this.#installed(home);
    return this.#change(this.state.saved.packages.filter((each) => each !== unwanted));
  }

  sync(packages = this.state.saved.packages) {
    const next = () => this.#runOnly(packages);
    return (this.#syncing = this.#syncing.then(next, next));
  }

  close() {
    return this.sync([]);
  }

  #installed(home: string) {
    const found = this.state.saved.packages.find((each) => each.path === home);
    if (!found) throw new Refusal(404, `${home} is not installed`);
    return found;
  }

  #change(packages: Installed[]) {
    this.state.saved.packages = packages;
    this.state.save();
    return this.sync();
  }

  #active() {
    return this.#found.flatMap(({ manifest, enabled, shadowed }) =>
      manifest && enabled && !shadowed ? [manifest] : [],
    );
  }

  async #runOnly(packages: Installed[]) {
    const taken = new Set<string>();
    this.#found = packages.map((installed) => {
      try {
        const manifest = readManifest(installed.path);
        const shadowed = installed.enabled && taken.has(manifest.name);
        if (installed.enabled) taken.add(manifest.name);
        return { ...installed, manifest, shadowed };
      } catch (error) {
        return { ...installed, error: messageOf(error), shadowed: false };
      }
    });
    const active = this.#active();
    for (const part of this.serverParts()) {
      if (active.some(({ server }) => server === part.entry) && revisionOf(part.entry) === part.revision) continue;
      this.#serverParts.delete(part.name);
      await part.stop();
    }
    for (const found of this.#found) {
      const { manifest } = found;
      if (!manifest?.server || !active.includes(manifest) || this.#serverParts.has(manifest.name)) continue;
      const part = new ServerPart(manifest.name, manifest.server, this.host);
      try {
        await part.start();
        this.#serverParts.set(part.name, part);
      } catch (error) {
        found.error = messageOf(error);
        this.host.log(`[extension ${part.name}] ${found.error}`);
      }
    }
    this.#listed = this.#found.map(({ manifest, ...found }) => {
      const inUse = manifest && active.includes(manifest) ? manifest : undefined;
      return {
        ...found,
        name: manifest?.name ?? path.basename(found.path),
        version: manifest?.version,
        description: manifest?.description,
        running: inUse !== undefined && this.#serverParts.has(inUse.name),
        client: inUse && addressOf(inUse, inUse.client),
        style: inUse && addressOf(inUse, inUse.style),
      };
    });
    this.state.emit("change");
  }
}
