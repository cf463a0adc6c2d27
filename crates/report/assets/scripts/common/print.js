/** Paper cannot be unfolded, and no style opens a `details` in every browser. */
export function unfoldForPrint() {
  /** @type {Element[]} */
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("main details:not([open], .mail *)")];
    for (const details of folded) details.setAttribute("open", "");
  });
  addEventListener("afterprint", () => {
    for (const details of folded) details.removeAttribute("open");
  });
}
