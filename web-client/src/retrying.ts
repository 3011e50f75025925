// Which failures are worth another try, and when.
import { Refused, refusalOf } from "./Refused";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;

/** How long to wait before the next try, after `failures` in a row. */
export const retryWait = (failures: number) => Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);

/** No answer of the server half's came, so the request may or may not have been carried out. */
export const unanswered = (error: unknown) =>
  !refusalOf(error).reason && !(error instanceof Refused && error.status === 413);

export const mayPass = (error: unknown) =>
  unanswered(error) || ["stopping", "store_busy"].includes(refusalOf(error).reason!);
