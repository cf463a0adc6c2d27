/** Paper cannot be unfolded, and no style opens a `details` in every browser. */
export function unfoldForPrint() {
  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll("main details:not([open], .mail *)")) {
      details.setAttribute("open", "");
      addEventListener("afterprint", () => details.removeAttribute("open"), { once: true });
    }
  });
}
