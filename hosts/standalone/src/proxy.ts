// Sends the model's requests through the user's proxy. The `pi` command sets that up for itself; its SDK does not.
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

export type PiSettings = {
  getGlobalSettings(): { httpProxy?: string; defaultProjectTrust?: string };
  /** Not in pi 0.74. */
  getHttpIdleTimeoutMs?(): number;
};

/** `home` is the folder of pi's package. The environment's proxy wins over the setting `httpProxy`, as in pi. */
export async function applyProxy(home: string, settings: PiSettings): Promise<void> {
  const proxy = settings.getGlobalSettings().httpProxy?.trim();
  if (proxy) for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) process.env[name] ??= proxy;
  if (settings.getHttpIdleTimeoutMs) {
    const dispatcher = await import(pathToFileURL(path.join(home, "dist/core/http-dispatcher.js")).href);
    return dispatcher.configureHttpDispatcher(settings.getHttpIdleTimeoutMs());
  }
  const undici = createRequire(path.join(home, "package.json"))("undici");
  // A local model can be silent for longer than the default five minutes.
  undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent({ bodyTimeout: 0, headersTimeout: 0 }));
}
