// The site: it shows the overview, a search or a word, as the address says.
import { address, currentChoice, follow, wordHash } from "./address.js";
import { NOT_LOADED, data, words } from "./data.js";
import { h } from "./dom.js";
import { fitOnePage, fitting, matches, results } from "./search.js";
import { trend } from "./trend.js";
import { wordPage } from "./word.js";

const [home, view, search] = ["home", "view", "search"].map((id) => document.getElementById(id));
const siteTitle = document.title;
let shownWord = null;

/** The selector of the control that is to have the focus once the charts are made anew. */
function controlInUse() {
  if (document.activeElement.matches("select")) return "select";
  return document.activeElement.matches(".bars, .reset") ? ".bars" : null;
}

async function route() {
  const [hash, asked, choice] = [location.hash, address(), currentChoice()];
  const word = asked.get("word");
  const exact = words.filter((w) => w.word === word);
  const found = exact.length || word === null ? exact : fitting(word);
  const name = fitOnePage(found) ? word : null;
  const query = asked.get("search") ?? word;
  let content = null;
  if (name !== null) {
    content = await wordPage(name, found, choice).catch(() => [h("section", null, NOT_LOADED)]);
    if (hash !== location.hash) return; // the visitor moved on while the data loaded
  } else if (query !== null) {
    content = results(query.trim());
  }
  const control = controlInUse();
  search.value = name === null ? query ?? "" : "";
  document.title = name === null ? siteTitle : `${name} · ${siteTitle}`;
  home.hidden = Boolean(content);
  view.hidden = !content;
  view.replaceChildren(...(content ?? []));
  if (!content) document.getElementById("overall").replaceChildren(...trend(data.uses, choice));
  if (name !== null && name !== shownWord) {
    scrollTo(0, 0);
    view.querySelector("h2.word")?.focus({ preventScroll: true });
  } else if (control) {
    (content ? view : home).querySelector(control)?.focus({ preventScroll: true });
  }
  shownWord = name;
}

search.addEventListener("input", () => {
  const hash = search.value ? `#${new URLSearchParams({ search: search.value })}` : "#";
  // One step of history for a search, not one for each letter.
  history[location.hash.startsWith("#search=") ? "replaceState" : "pushState"](null, "", hash);
  route();
});
search.addEventListener("keydown", (event) => {
  const [best] = event.key === "Enter" && !event.isComposing && search.value ? matches(search.value) : [];
  if (best) location.hash = wordHash(search.value.includes("*") ? search.value : best.word);
});
follow(route);
