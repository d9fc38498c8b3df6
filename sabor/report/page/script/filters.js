// The bar of filters, which all views share.
import { NO_FILTERS, go, state } from "./address.js";
import { $, distinct, fill } from "./dom.js";
import { KINDS, meaningNamed, meanings } from "./selection.js";
import { data, filled, finding, words } from "./words.js";

const form = $("filters");
const available = new Set();

function offer(name, values, label = (value) => value) {
  const select = form.elements[name];
  fill(select, select.options[0], values.map((value) => new Option(label(value), value)));
  if (values.length > 1) available.add(name);
}

/** The choices that a verdict can add to. */
export function offerFindings() {
  offer("donor", distinct([...words, ...data.adaptations].map(({ donor }) => donor)));
  offer("finding", filled("FINDING") ? distinct(words.map(finding)) : []);
  const kinds = [...KINDS.keys()].filter((kind) => words.some(KINDS.get(kind).test));
  offer("show", kinds, (kind) => KINDS.get(kind).name);
}

/** Show the address's filters in those controls that apply to the view. */
export function showFilters(applies) {
  for (const control of form.querySelectorAll("[name]")) {
    const value = state[control.name];
    // A link may name something that this page does not have.
    if (control.options && ![...control.options].some((option) => option.value === value)) {
      control.append(new Option(value, value));
    }
    if (control.value !== value) control.value = value;
    control.parentElement.hidden = !applies(control.name) || !(available.has(control.name) || value);
  }
  form.hidden = !form.querySelector("label:not([hidden])");
}

export function focusSearch() {
  form.elements.search.select();
}

const choose = (name, value, options) => go({ [name]: value, id: "", layer: "" }, options);
const chooseMeaning = (typed) => choose("meaning", meaningNamed(typed));

offer("language", distinct(words.map((word) => word.language)));
offer("field", distinct(words.map((word) => word.field)));
fill($("meaning-names"), meanings.map((meaning) => new Option("", meaning)));
available.add("search");
if (meanings.length > 1) available.add("meaning");

form.addEventListener("input", ({ target: { name, value }, inputType }) => {
  // One search is one step for Back, however many letters it has.
  if (name === "search") choose(name, value, { replace: Boolean(state.search && value) });
  else if (name !== "meaning") choose(name, value);
  // A meaning counts once it is picked from the list, entered or deleted, and not while it is typed.
  else if (!value || !inputType || inputType === "insertReplacementText") chooseMeaning(value);
});
form.elements.meaning.addEventListener("change", (event) => chooseMeaning(event.target.value));
form.addEventListener("submit", (event) => event.preventDefault());
$("clear").addEventListener("click", () => go(NO_FILTERS));
