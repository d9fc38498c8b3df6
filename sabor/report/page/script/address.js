// What is shown is written in the address, so that a link, a reload and Back all work.

const FILTERS = ["search", "language", "donor", "show", "finding", "field", "meaning", "layer", "id"];
export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));
const KEYS = ["view", ...FILTERS, "sort", "page"];

export const state = {};
let redraw;

function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key of KEYS) state[key] = given.get(key) ?? "";
}

/** The address of what is shown now, with some changes. Any change leads back to the first page. */
export function link(changes) {
  const wanted = { ...state, page: "", ...changes };
  return `#${new URLSearchParams(KEYS.filter((key) => wanted[key]).map((key) => [key, wanted[key]]))}`;
}

export const linkToLoans = (changes) => link({ view: "words", show: state.show || "loans", ...changes });

/** Go there. With `replace`, Back will skip the place that we leave. */
export function go(changes, { replace = false } = {}) {
  if (link(changes) === link({ page: state.page })) return;
  history[replace ? "replaceState" : "pushState"](null, "", link(changes));
  read();
  redraw();
}

export function follow(draw) {
  redraw = draw;
  addEventListener("hashchange", () => {
    read();
    draw();
  });
  read();
  draw();
}
