// The page: it draws the view that the address names. Each module wires its own controls.
import { follow, link, state } from "./address.js";
import { countedWords } from "./counts.js";
import { $, count, counted, element, fill, percent, say } from "./dom.js";
import {} from "./export.js";
import { offerFindings, showFilters } from "./filters.js";
import {} from "./keys.js";
import { drawLaws } from "./laws.js";
import { drawMap } from "./map.js";
import { drawMeanings } from "./meanings.js";
import { drawNetwork } from "./network.js";
import { drawOverview } from "./overview.js";
import { filterNames, meanings } from "./selection.js";
import { drawTable, focusCurrent, forgetSelection } from "./table.js";
import { onReview } from "./verdicts.js";
import { data, words } from "./words.js";

function drawContacts() {
  $("map").hidden = !data.geography;
  if (data.geography) drawMap();
  drawNetwork();
}

const hasContacts = data.geography || words.some((word) => word.source?.language);

const VIEWS = new Map([
  ["", { panel: "view-overview", draw: drawOverview, charts: true }],
  ["words", { panel: "view-words", draw: drawTable }],
  ["review", { panel: "view-words", draw: drawTable }],
  ["meanings", { panel: "view-meanings", draw: drawMeanings, absent: !meanings.length }],
  ["laws", { panel: "view-laws", draw: drawLaws, filters: ["language", "donor"], absent: !data.adaptations.length }],
  ["contacts", { panel: "view-contacts", draw: drawContacts, charts: true, absent: !hasContacts }],
  ["about", { panel: "view-about", draw: () => {}, filters: [] }],
]);
const currentView = () => VIEWS.get(state.view) ?? VIEWS.get("");
let shownView;

function drawLead() {
  const all = countedWords(words);
  const [loans, reviewed] = [all.filter((word) => word.donor).length, all.filter((word) => word.ruling).length];
  fill(
    $("lead"),
    element("strong", {}, count(loans)),
    ` of ${counted(all.length, "word")} look borrowed (${percent(loans / all.length || 0)}). `,
    reviewed
      ? `A reviewer has judged ${counted(reviewed, "word")}; all other findings are automatic.`
      : "These findings are automatic: no reviewer has checked them.",
  );
}

function drawFilters() {
  const applies = (name) => currentView().filters?.includes(name) ?? true;
  showFilters(applies);
  const names = filterNames(applies);
  $("selection").textContent = names.length ? `Selected: ${names.join(", ")}` : "";
  // On the screen the controls say it, but for the filters that only a link can set.
  $("selection").classList.toggle("on-paper", !state.id && !state.layer);
}

function draw() {
  const view = currentView();
  const focused = document.activeElement;
  for (const { panel } of VIEWS.values()) $(panel).hidden = panel !== view.panel;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.href = link({ view: tab.dataset.view, sort: "", id: "", layer: "" });
    tab.hidden = Boolean(VIEWS.get(tab.dataset.view).absent);
    tab.ariaCurrent = VIEWS.get(tab.dataset.view) === view ? "page" : null;
  }
  if (view !== shownView) forgetSelection();
  say();
  drawFilters();
  view.draw();

  // The link that led here may be gone, and the keyboard would have to start from the top.
  const lost = focused !== document.body && !focused.checkVisibility();
  if (lost && document.activeElement.closest("tr") === null) $(view.panel).focus({ preventScroll: true });
  if (state.view === "review" && view !== shownView) focusCurrent();
  shownView = view;
}

onReview(() => {
  drawLead();
  offerFindings();
  drawFilters();
  if (currentView().draw !== drawTable) currentView().draw();
});
// A link leads to the top of its view. Back is left to the browser, which knows where one was.
document.querySelector("main").addEventListener("click", (event) => {
  if (event.target.closest("a")) addEventListener("hashchange", () => scrollTo(0, 0), { once: true });
});

drawLead();
offerFindings();
follow(draw);

let width = document.body.clientWidth;
addEventListener("resize", () => {
  if (width !== document.body.clientWidth && currentView().charts) currentView().draw();
  width = document.body.clientWidth;
});
