import type { ErrorRequestHandler } from "express";

/** An error that is the caller's to put right, with the status that says so. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? "";

const BODY_ERRORS: Record<string, string> = {
  "entity.too.large": "That is more than the server takes in one request",
  "entity.parse.failed": "The request was not valid JSON",
};

export const answerError: ErrorRequestHandler = (
  error: { status?: number; statusCode?: number; type?: string },
  _req,
  res,
  next,
) => {
  if (res.headersSent) return next(error);
  const status = error.status ?? error.statusCode ?? (error instanceof URIError ? 400 : 500);
  res.status(status).json({ error: BODY_ERRORS[error.type ?? ""] ?? messageOf(error) });
};
