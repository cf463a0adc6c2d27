// The one source of a page's state. Controls only update it, and views only draw it.

/**
 * @template State
 * @typedef {object} Store
 * @property {() => State} get
 * @property {(change: Partial<State>) => void} update
 * @property {(keys: (keyof State)[], draw: (state: State) => void) => void} view
 *   Draws now, and whenever one of `keys` changes.
 * @property {<Result>(state: State, look: () => Result) => Result} asIf
 *   Draws another state just for `look`, and keeps nothing of it.
 */

/**
 * The browser keeps the state under the page's own id, so a reload or a later visit resumes it.
 * Tabs of one page share it: each writes only what it changes, and follows what the others write.
 * @template {object} State
 * @param {State} initial
 * @returns {Store<State>}
 */
export function createStore(initial) {
  const key = `spamlab ${document.documentElement.dataset.page}`;
  /** @returns {Partial<State> | undefined} */
  const stored = () => withStorage((storage) => JSON.parse(storage.getItem(key) ?? "{}"));
  /** @type {State} */
  let state = { ...initial, ...stored() };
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
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    const isNew = (/** @type {[string, unknown]} */ [name, value]) =>
      JSON.stringify(value) !== JSON.stringify(state[/** @type {keyof State} */ (name)]);
    state = { ...state, ...Object.fromEntries(Object.entries(stored() ?? {}).filter(isNew)) };
    redraw(state);
  });
  return {
    get: () => state,
    update(change) {
      state = { ...state, ...change };
      withStorage((storage) => storage.setItem(key, JSON.stringify({ ...stored(), ...change })));
      redraw(state);
    },
    view(keys, draw) {
      views.push({ keys, draw });
      draw(drawn);
    },
    asIf(other, look) {
      redraw(other);
      const seen = look();
      redraw(state);
      return seen;
    },
  };
}

/** Whether this browser lets a page keep anything. */
export function canStore() {
  return withStorage((storage) => storage.length >= 0) ?? false;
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
