/**
 * Gives each `portal.files` call the rights of the agents that work in the folder.
 *
 * Finding those agents scans all sessions, and asking whether the sandbox is on may start a process. Neither is needed
 * while it is off, so calls then name no chat. That is safe: should it have come on, the portal refuses such a call.
 */
import { codeOf } from "../errors.ts";
import type { FileOptions, Portal } from "../portal.ts";
import type { Batch } from "../protocol.ts";

const NO_CHATS: FileOptions = { likeParent: true, chats: [] };

export class Rights {
  readonly #portal: Portal;
  #sandboxSeen = false;

  constructor(portal: Portal) {
    this.#portal = portal;
  }

  askSandbox(): boolean {
    return (this.#sandboxSeen = Boolean(this.#portal.sandbox.on()));
  }

  /** The function through which a batch makes its file calls. */
  of({ folder, chat }: Batch): <T>(call: (rights: FileOptions) => T) => T {
    let agents: FileOptions | undefined;
    const findAgents = (): FileOptions => {
      const working = folder === null ? [] : this.#portal.chats.inFolder(folder).map(({ id }) => id);
      return { likeParent: true, chats: chat === null || working.includes(chat) ? working : [...working, chat] };
    };
    return (call) => {
      if (!this.#sandboxSeen) {
        try {
          return call(NO_CHATS);
        } catch (error) {
          if (codeOf(error) !== "invalid" || folder === null || !this.#needsChats(folder)) throw error;
          this.#sandboxSeen = true;
        }
      }
      return call((agents ??= findAgents()));
    };
  }

  /** `invalid` has many causes. For the chat's folder itself, the only one is the sandbox. */
  #needsChats(folder: string): boolean {
    try {
      this.#portal.files.folder(folder, "", NO_CHATS);
      return false;
    } catch (error) {
      return codeOf(error) === "invalid";
    }
  }
}
