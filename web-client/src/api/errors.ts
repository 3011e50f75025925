import type { Refusal } from "./wire";

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when the portal could not be reached. */
    readonly status: number,
    /** Empty when the answer was the portal's own and not the server's. */
    readonly body: Partial<Refusal>,
  ) {
    super(message);
  }
}

/** The body of the server's refusal, or nothing for any other error. */
export const refusalOf = (error: unknown): Partial<Refusal> => (error instanceof ApiError ? error.body : {});
