import { Refusal } from "../errors.ts";

export function textIn(fields: unknown, key: string, fallback?: string): string {
  const value = (fields as Record<string, unknown> | undefined)?.[key] ?? fallback;
  if (typeof value !== "string") throw new Refusal(400, `"${key}" must be a string`);
  return value;
}
