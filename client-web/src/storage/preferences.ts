import { effect, signal } from "@preact/signals";
import { fieldsOf, stored } from "./stored";

export const THEMES = ["system", "light", "dark"] as const;

const DEFAULTS = {
  name: "",
  theme: "system" as (typeof THEMES)[number],
  largePrint: false,
  fourColour: false,
  oneTap: false,
  sound: false,
  buzz: false,
  suggestedBid: false,
  mutedChat: false,
};

export type Preferences = typeof DEFAULTS;

const store = stored("preferences", 1, (data): Preferences => {
  const saved = fieldsOf(data);
  const sound = Object.entries(DEFAULTS)
    .filter(([name, fallback]) => typeof saved[name] === typeof fallback)
    .map(([name]) => [name, saved[name]]);
  return { ...DEFAULTS, ...Object.fromEntries(sound), theme: THEMES.find((t) => t === saved.theme) ?? "system" };
});

export const preferences = store.current;

export function prefer(change: Partial<Preferences>): void {
  store.update((before) => ({ ...before, ...change }));
}

/** Keeps <html> marked with the preferences that the style sheets follow. */
export function applyPreferences(): void {
  const darkQuery = matchMedia("(prefers-color-scheme: dark)");
  const systemIsDark = signal(darkQuery.matches);
  darkQuery.addEventListener("change", (event) => {
    systemIsDark.value = event.matches;
  });
  effect(() => {
    const { theme, largePrint, fourColour } = preferences.value;
    const root = document.documentElement;
    root.dataset.theme = theme === "system" ? (systemIsDark.value ? "dark" : "light") : theme;
    root.toggleAttribute("data-large-print", largePrint);
    root.toggleAttribute("data-four-colour", fourColour);
  });
}
