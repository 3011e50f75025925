// Firefox and WebKit through their own WebDriver servers. Playwright drives only its patched builds of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { eventually } from "../support/check.mjs";
import { REPOSITORY } from "../support/package.mjs";
import { makeScratch, removeScratch } from "../support/scratch.mjs";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const KEYS = {
  Backspace: "\uE003",
  Enter: "\uE007",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  End: "\uE010",
  Home: "\uE011",
};

export const ENGINES = {
  Firefox: {
    command: (port) => ["geckodriver", `--port=${port}`],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"], prefs: { "print.always_print_silent": true } } },
  },
  WebKit: {
    command: (port) => ["xvfb-run", "-a", "-s", "-screen 0 1440x1000x24", "WebKitWebDriver", `--port=${port}`],
    capabilities: {},
  },
};

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Browser {
  /** It goes away with the test `t`. */
  static async open(t, { command, capabilities }) {
    const [browser, port, home] = [new Browser(), await freePort(), makeScratch("engine")];
    const [program, ...args] = command(port);
    const driver = spawn(program, args, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
    await once(driver, "spawn");
    t.after(async () => {
      await browser.send("DELETE", "").catch(() => {});
      process.kill(-driver.pid);
      await once(driver, "close");
      removeScratch(home);
    });
    browser.url = `http://127.0.0.1:${port}`;
    await eventually(() => browser.send("GET", "/status"));
    const session = await browser.send("POST", "/session", { capabilities: { alwaysMatch: capabilities } });
    browser.url += `/session/${session.sessionId}`;
    browser.version = session.capabilities.browserVersion;
    await browser.send("POST", "/window/rect", { width: 1400, height: 950 });
    return browser;
  }

  async send(method, route, body) {
    const response = await fetch(this.url + route, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }

  goto(url) {
    return this.send("POST", "/url", { url });
  }

  run(work, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  /** Waits for the first element that fits the selector and has these words in its text or its label. */
  find(selector, words = "") {
    const first = (selector, words) =>
      [...document.querySelectorAll(selector)].find((it) => `${it.textContent} ${it.ariaLabel}`.includes(words));
    return eventually(async () => {
      const element = await this.run(first, selector, words);
      if (!element) throw new Error(`There is no ${selector} with "${words}"`);
      return element;
    });
  }

  click(selector, words) {
    return eventually(async () =>
      this.send("POST", `/element/${(await this.find(selector, words))[ELEMENT]}/click`, {}),
    );
  }

  /** Types `keys`; a name in braces is pressed, as in "a{Control+b}b". */
  type(keys) {
    const chords = [...keys.matchAll(/\{(.+?)\}|./gu)].map(
      ([key, name]) => name?.split("+").map((it) => KEYS[it] ?? it) ?? [key],
    );
    const actions = chords.flatMap((chord) => [
      ...chord.map((value) => ({ type: "keyDown", value })),
      ...chord.toReversed().map((value) => ({ type: "keyUp", value })),
      { type: "pause", duration: 10 },
    ]);
    return this.send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Saves test-results/<name>.png. */
  async screenshot(name) {
    fs.mkdirSync(path.join(REPOSITORY, "test-results"), { recursive: true });
    fs.writeFileSync(
      path.join(REPOSITORY, "test-results", `${name}.png`),
      await this.send("GET", "/screenshot"),
      "base64",
    );
  }
}
