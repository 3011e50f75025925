import { Store } from "./store.ts";
import { t } from "./texts.tsx";

export const signedOut = new Store(false);

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly body: unknown,
  ) {
    super(message);
  }
}

export async function json<Answer>(url: string, init: RequestInit = {}): Promise<Answer> {
  const headers = { "Content-Type": "application/json", ...init.headers };
  const response = await fetch(url, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new ApiError(t("Cannot reach the portal"), 0, {});
  });
  if (response.ok) return (await response.json()) as Answer;
  const body = (await response.json().catch(() => ({}))) as { error?: string };
  if (response.status === 401) signedOut.set(true);
  throw new ApiError(body.error ?? `HTTP ${response.status}`, response.status, body);
}
