// What the Pithagoras portal gives the page, as far as Documents and its standalone host name it.
import type { ComponentType, ReactNode } from "react";

type Vars = Record<string, string | number>;
type Plural = { one?: string; other: string };
/** A language's table. The key is the English text, or for a plural the English plural. */
export type Strings = Record<string, string | Plural>;

export interface Chat {
  id: string;
  title: string;
  workspace: string;
}

interface Panels {
  /** Throws when no chat is on screen. */
  open(id: string, params?: unknown): void;
}

export interface ChatProps {
  chat: Chat;
  panels: Panels;
}

export interface PanelProps extends ChatProps {
  panel: {
    params: unknown;
    guardClose(guard: (() => boolean | Promise<boolean>) | null): void;
  };
}

export interface ToolCall {
  name: string;
  callId?: string;
  status: "writing" | "running" | "done" | "error";
  /** Parsed as far as the model has written it: any key may be missing or of the wrong type. */
  input: Record<string, unknown>;
  output?: string;
  details?: unknown;
}

export interface ToolProps extends ChatProps {
  call: ToolCall;
  card: ReactNode;
}

export interface Feed {
  calls: ToolCall[];
  call(callId: string): ToolCall | undefined;
  running: boolean;
  loading: boolean;
  status: "idle" | "running" | "error" | "interrupted";
}

interface Entry<Props> {
  id: string;
  component: ComponentType<Props>;
  order?: number;
}

export interface Slots {
  "nav.page": Entry<object> & { title: string; icon?: ComponentType };
  "chat.panel": Entry<PanelProps> & {
    title: string;
    name?: string;
    icon?: ComponentType;
    header?: ComponentType<PanelProps>;
    actions?: ComponentType<PanelProps>;
    useButton?(props: ChatProps): { hidden?: boolean; live?: boolean; title?: string };
  };
  "chat.tool": Entry<ToolProps> & { tool: string };
  "chat.background": Entry<ChatProps>;
}

export interface Question {
  title: string;
  message?: ReactNode;
  confirmLabel?: string;
  danger?: boolean;
  /** Counts as yes without asking when the person has switched such questions off. */
  deletes?: boolean;
}

export interface Storage {
  get(key: string): string | null;
  /** Fails in silence over the quota. */
  set(key: string, value: string): void;
  remove(key: string): void;
}

interface Ui {
  Markdown: ComponentType<{ children: string }>;
  confirm(question: Question): Promise<boolean>;
  storage: { local: Storage; session: Storage };
  PageHeader: ComponentType<{ icon: ReactNode; title: string; description: ReactNode; action?: ReactNode }>;
  Empty: ComponentType<{ children: ReactNode }>;
  LoadFailed: ComponentType<{ error: string | Error; onRetry(): void }>;
  RowsSkeleton: ComponentType<{ rows?: number; label?: string }>;
  ToolLink: ComponentType<{ onClick(): void; icon?: ComponentType; children: ReactNode }>;
}

export interface Portal {
  slots: { register<Slot extends keyof Slots>(slot: Slot, entry: Slots[Slot]): () => void };
  chats: {
    use<Picked>(chat: string, pick: (feed: Feed) => Picked, same?: (a: Picked, b: Picked) => boolean): Picked;
  };
  api: {
    /** Throws if the server was not running when the page was loaded. */
    url(path: string): string;
    /** Rejects with an error that has `status` (0 without a connection) and `body`. */
    json<Answer>(url: string, init?: RequestInit): Promise<Answer>;
  };
  navigate(path: string): void;
  /** Only in later portals. */
  useLocation?(): { path: string; search: string };
  locale: { add(code: string, strings: Strings): () => void; use(): string };
  t(text: string, vars?: Vars): string;
  tp(count: number, one: string, other: string, vars?: Vars): string;
  ui: Ui;
}
