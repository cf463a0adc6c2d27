// The one source of a page's state. Controls only update it, and views only draw it.

/**
 * @template State
 * @typedef {object} Store
 * @property {() => State} get
 * @property {(change: Partial<State>) => void} update
 * @property {(keys: (keyof State)[], draw: (state: State) => void) => void} view
 *   Draws now, and whenever one of `keys` changes.
 * @property {(state: State | null) => void} preview
 *   Draws another state without keeping it, until it is given `null`.
 */

/**
 * The browser keeps the state under the page's own id, so a reload or a later visit resumes it.
 * @template {object} State
 * @param {State} initial
 * @returns {Store<State>}
 */
export function createStore(initial) {
  const key = `spamlab ${document.documentElement.dataset.page}`;
  /** @type {State} */
  let state = { ...initial, ...withStorage((storage) => JSON.parse(storage.getItem(key) ?? "{}")) };
  let drawn = state;
  /** @type {{keys: (keyof State)[], draw: (state: State) => void}[]} */
  const views = [];
  const redraw = (/** @type {State} */ next) => {
    const before = drawn;
    drawn = next;
    for (const { keys, draw } of views) {
      if (keys.some((key) => before[key] !== next[key])) draw(next);
    }
  };
  return {
    get: () => state,
    update(change) {
      state = { ...state, ...change };
      withStorage((storage) => storage.setItem(key, JSON.stringify(state)));
      redraw(state);
    },
    view(keys, draw) {
      views.push({ keys, draw });
      draw(drawn);
    },
    preview: (other) => redraw(other ?? state),
  };
}

/**
 * A browser may forbid storage or run out of it. The page then works, and forgets.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
