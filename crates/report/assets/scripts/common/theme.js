import { byId } from "./dom.js";

/**
 * The page follows the system until the button is pressed.
 * @template {{theme: Theme}} State
 * @param {import("./store.js").Store<State>} store
 */
export function offerTheme(store) {
  const toggle = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (/** @type {Theme} */ theme) =>
    theme === "system" ? system.matches : theme === "dark";
  const draw = (/** @type {State} */ { theme }) => {
    document.documentElement.dataset.theme = theme;
    toggle.setAttribute("aria-pressed", String(isDark(theme)));
  };
  toggle.addEventListener("click", () => {
    const theme = isDark(store.get().theme) ? "light" : "dark";
    store.update(/** @type {Partial<State>} */ ({ theme }));
  });
  system.addEventListener("change", () => draw(store.get()));
  store.view(["theme"], draw);
}
