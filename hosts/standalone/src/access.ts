// Who may talk to the host. Its agent runs commands, so a request from any other page is as bad as a stranger's shell.
import { createHash, timingSafeEqual } from "node:crypto";
import type { RequestHandler } from "express";

const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

/** The portal's policy, so that what works here works there. */
const POLICY = [
  "default-src 'self'",
  "base-uri 'self'",
  "form-action 'self'",
  "frame-ancestors 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' https: http: ws: wss:",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "media-src 'self' blob: data:",
  "object-src 'none'",
  "frame-src 'self' https: http:",
].join("; ");

/** A cookie goes to every port of a host, so each port has its own. */
export const cookieName = (port: number) => `documents-${port}`;

const digest = (text: string) => createHash("sha256").update(text).digest();

export function guard(port: number, token: string): RequestHandler {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  const isToken = (given: unknown) => typeof given === "string" && timingSafeEqual(digest(given), digest(token));
  const prefix = `${cookieName(port)}=`;

  return (req, res, next) => {
    const { host = "", origin, cookie = "" } = req.headers;
    const isApi = /^\/api\//i.test(req.path);
    if (!hosts.includes(host))
      return void res.status(403).json({ error: `This host answers only as ${hosts.join(" or ")}` });
    // A page on another port is the same site, gets the cookie sent for it, and names no Origin on a plain GET.
    const fromElsewhere = isApi && /-site$/.test(req.get("sec-fetch-site") ?? "");
    if (fromElsewhere || (origin !== undefined && origin !== `http://${host}`)) {
      return void res.status(403).json({ error: "Requests from other pages are refused" });
    }
    if (!req.path.startsWith("/api/x/")) {
      res.set({
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
      });
    }
    if (/^\/($|x\/)/.test(req.path) && isToken(req.query.token)) {
      const page = new URL(req.url, `http://${host}`);
      page.searchParams.delete("token");
      res.cookie(cookieName(port), token, { httpOnly: true, sameSite: "lax", maxAge: YEAR_MS });
      return res.redirect(req.path + page.search);
    }
    const signedIn = cookie.split(/;\s*/).some((pair) => pair.startsWith(prefix) && isToken(pair.slice(prefix.length)));
    // The page itself holds no secret, and says how to sign in.
    if (signedIn || !isApi) return next();
    res.status(401).json({ error: "Unauthorized" });
  };
}
