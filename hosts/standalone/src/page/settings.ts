// The person's choices, kept in this browser and shared by its tabs.
import { storage } from "./storage.ts";
import { Store } from "./store.ts";

function setting<T extends string>(name: string, choices: T[], fallback: T) {
  const key = `portal/${name}`;
  const read = () => choices.find((choice) => choice === storage.local.get(key)) ?? fallback;
  const store = new Store(read());
  store.subscribe((value) => storage.local.set(key, value));
  addEventListener("storage", (event) => event.key === key && store.set(read()));
  return store;
}

export const language = setting("language", ["en", "de"], navigator.language.startsWith("de") ? "de" : "en");
export const themeChoice = setting("theme", ["system", "light", "dark"], "system");
export const askBeforeDeleting = setting("ask-before-deleting", ["yes", "no"], "yes");

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
export const themeMode = new Store<"light" | "dark">("light");

function apply() {
  const system = systemIsDark.matches ? "dark" : "light";
  const mode = themeChoice.value === "system" ? system : themeChoice.value;
  document.documentElement.dataset.theme = mode;
  document.documentElement.lang = language.value;
  themeMode.set(mode);
}

apply();
themeChoice.subscribe(apply);
language.subscribe(apply);
systemIsDark.addEventListener("change", apply);
