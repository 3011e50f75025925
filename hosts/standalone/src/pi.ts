// The pi SDK, which may be absent or of any version. The part that they share is typed here.
import { pathToFileURL } from "node:url";
import { Refusal } from "./errors.ts";
import { findPi } from "./find-pi.ts";
import { type PiSettings, applyProxy } from "./proxy.ts";
import { type TrustSdk, type Trust, trustOf } from "./trust.ts";

export type Part =
  | { type: "text"; text: string }
  | { type: "toolCall"; id: string; name: string; arguments?: Record<string, unknown> }
  | { type: "thinking" | "image" };
export type Message = {
  role: string;
  content: string | Part[];
  display?: boolean;
  stopReason?: string;
  errorMessage?: string;
};
export type PiEvent =
  | { type: "agent_start" | "agent_end" }
  | { type: "message_start" | "message_update" | "message_end"; message: Message }
  | { type: "tool_execution_start"; toolCallId: string; toolName: string; args: Record<string, unknown> }
  | {
      type: "tool_execution_end";
      toolCallId: string;
      result: { content: Part[]; details?: unknown };
      isError: boolean;
    };

type Session = {
  model?: { provider: string; id: string; name?: string };
  isStreaming: boolean;
  pendingMessageCount: number;
  extensionRunner: { emit(event: { type: "session_shutdown"; reason: "quit" }): Promise<unknown> };
  bindExtensions(bindings: { onError(error: { error: string }): void }): Promise<void>;
  subscribe(listener: (event: PiEvent) => void): () => void;
  prompt(text: string, options: { streamingBehavior: "followUp" }): Promise<void>;
  clearQueue(): unknown;
  abort(): Promise<void>;
  dispose(): void;
};
type Bus = { emit(channel: string, data: unknown): void };

type Sdk = TrustSdk & {
  getAgentDir(): string;
  createEventBus(): Bus;
  loadProjectContextFiles(places: object): unknown;
  SettingsManager: { create(cwd: string, agentDir: string, options: { projectTrusted: boolean }): PiSettings };
  DefaultResourceLoader: new (options: object) => { reload(): Promise<void> };
  SessionManager: { continueRecent(cwd: string, dir: string): unknown; inMemory(): unknown };
  createAgentSession(options: object): Promise<{ session: Session }>;
};

const installed = findPi();

/** The script behind the `pi` command. */
export const PI_SCRIPT = installed && `${installed}/dist/cli.js`;

type Start = {
  cwd: string;
  /** pi's settings. Without it, the user's own. */
  agentDir?: string;
  /** Where pi keeps the conversation. Without it, nothing is kept. */
  sessionDir?: string;
  trust: Trust;
  factories: ((pi: unknown) => void)[];
};

/** Loads pi on first use: that takes seconds, and reading and writing documents does not need it. */
async function loadPi(givenAgentDir?: string) {
  if (!installed) throw new Refusal(409, "pi is not installed");
  const sdk = (await import(pathToFileURL(`${installed}/dist/index.js`).href)) as Sdk;
  const agentDir = givenAgentDir ?? sdk.getAgentDir();
  const settings = sdk.SettingsManager.create(agentDir, agentDir, { projectTrusted: false });
  return { sdk, agentDir, settings, home: installed };
}

export async function folderTrust(cwd: string, givenAgentDir?: string): Promise<Trust> {
  const { sdk, agentDir, settings } = await loadPi(givenAgentDir);
  return trustOf(sdk, cwd, agentDir, settings.getGlobalSettings().defaultProjectTrust);
}

export async function startPi({ cwd, agentDir: givenAgentDir, sessionDir, trust, factories }: Start) {
  const { sdk, agentDir, settings, home } = await loadPi(givenAgentDir);
  await applyProxy(home, settings);
  const places = { cwd, agentDir };
  // pi 0.74 loads whatever its folder holds, so it is given another folder to load from.
  const loadFrom = trust.leavesOut && !sdk.ProjectTrustStore ? agentDir : cwd;
  const settingsManager = sdk.SettingsManager.create(loadFrom, agentDir, { projectTrusted: trust.trusted });
  const bus = sdk.createEventBus();
  const resourceLoader = new sdk.DefaultResourceLoader({
    cwd: loadFrom,
    agentDir,
    settingsManager,
    eventBus: bus,
    extensionFactories: factories,
    agentsFilesOverride: () => ({ agentsFiles: sdk.loadProjectContextFiles(places) }),
  });
  await resourceLoader.reload();
  const sessionManager = sessionDir
    ? sdk.SessionManager.continueRecent(cwd, sessionDir)
    : sdk.SessionManager.inMemory();
  const { session } = await sdk.createAgentSession({ ...places, settingsManager, resourceLoader, sessionManager });
  // With no model set up, pi puts a placeholder of the provider "unknown" in its place.
  const model = session.model && session.model.provider !== "unknown" ? (session.model.name ?? session.model.id) : null;
  return { session, bus, model };
}
