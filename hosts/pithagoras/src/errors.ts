import type { ErrorCode, HostError } from "./protocol.ts";

const PORTAL_CODES: readonly unknown[] = [
  "invalid",
  "missing",
  "conflict",
  "exists",
  "too_large",
] satisfies ErrorCode[];

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The portal's code, or the system's where Node's own error came through. */
export const codeOf = (error: unknown) => (error as { code?: unknown } | null)?.code;

/** An error shaped like those of `portal.files`. */
export const refusal = (code: ErrorCode, message: string) => Object.assign(new Error(message), { code });

export function toHostError(error: unknown): HostError {
  const code = codeOf(error);
  const message = messageOf(error);
  if (PORTAL_CODES.includes(code)) return { code: code as ErrorCode, errno: null, message };
  const errno = code === "failed" ? (error as { errno?: unknown }).errno : code;
  return { code: "failed", errno: typeof errno === "string" ? errno : null, message };
}
