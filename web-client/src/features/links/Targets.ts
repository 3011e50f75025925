// Where the links of one document lead. The server knows; this asks it in batches and remembers.
import type { Resolved } from "../../api/wire";
import { Signal } from "../../lib/Signal";

export interface Link {
  /** As written: a Markdown link's destination, or what stands between `[[` and the words. */
  address: string;
  wiki: boolean;
}

/** Long enough that an address being typed is not asked for letter by letter. */
const ASK_AFTER_MS = 250;
const BATCH = 500;

const keyOf = ({ address, wiki }: Link) => `${Number(wiki)}${address}`;

export class Targets {
  /** Some link has become broken or whole. */
  readonly changed = new Signal();
  private readonly broken = new Set<string>();
  private readonly asked = new Set<string>();
  private readonly waiting = new Map<string, Link>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly request: (links: Link[]) => Promise<{ links: Resolved[] }>) {}

  /** The last answer. Without a current one the server is asked, and `changed` tells if that differs. */
  isBroken({ address, wiki }: Link): boolean {
    const key = keyOf({ address, wiki });
    if (!this.asked.has(key)) {
      this.asked.add(key);
      this.waiting.set(key, { address, wiki });
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.askWaiting(), ASK_AFTER_MS);
    }
    return this.broken.has(key);
  }

  /** Asks now. */
  async resolve({ address, wiki }: Link): Promise<Resolved> {
    return (await this.ask([{ address, wiki }]))[0]!;
  }

  /** The folder has changed, so every answer may have. */
  forget(): void {
    this.asked.clear();
  }

  private askWaiting(): void {
    const links = [...this.waiting.values()];
    this.waiting.clear();
    for (let at = 0; at < links.length; at += BATCH) {
      const batch = links.slice(at, at + BATCH);
      this.ask(batch).catch(() => batch.forEach((link) => this.asked.delete(keyOf(link))));
    }
  }

  private async ask(links: Link[]): Promise<Resolved[]> {
    const answers = (await this.request(links)).links;
    const differing = links.map(keyOf).filter((key, at) => answers[at]!.broken !== this.broken.has(key));
    for (const key of differing) if (!this.broken.delete(key)) this.broken.add(key);
    if (differing.length > 0) this.changed.emit();
    return answers;
  }
}
