// Which failures are worth another try, and when.
import { ApiError, refusalOf } from "./errors";

const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 15_000;

/** How long to wait before the next try, after `failures` in a row. */
export const backoffMs = (failures: number) => Math.min(FIRST_WAIT_MS * 2 ** failures, MAX_WAIT_MS);

/** The server did not answer, so the request may or may not have been carried out. */
export const unanswered = (error: unknown) =>
  !refusalOf(error).reason && !(error instanceof ApiError && error.status === 413);

export const isTransient = (error: unknown) =>
  unanswered(error) || ["stopping", "store_busy"].includes(refusalOf(error).reason!);
