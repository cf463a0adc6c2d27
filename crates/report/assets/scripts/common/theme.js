import { byId } from "./dom.js";
import { createStore } from "./store.js";

/**
 * The page follows the system until the button is pressed.
 * @param {import("./store.js").Store<any>} store Its state has a `theme`.
 */
export function offerTheme(store = createStore({ theme: "system" })) {
  const toggle = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () =>
    store.get().theme === "system" ? system.matches : store.get().theme === "dark";
  const draw = () => {
    document.documentElement.dataset.theme = store.get().theme;
    toggle.ariaPressed = String(isDark());
  };
  toggle.addEventListener("click", () => store.update({ theme: isDark() ? "light" : "dark" }));
  system.addEventListener("change", draw);
  store.view(["theme"], draw);
}
