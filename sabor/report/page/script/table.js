// The table of words. Only one page of it is in the document, except while it is printed.
import { go, link, state } from "./address.js";
import { alignmentCell, findingCell, meaningCell, reasonCell, reviewRemarks, sourceCell, wordCell } from "./cells.js";
import { $, count, counted, element, fill } from "./dom.js";
import { secondSource } from "./judging.js";
import { currentOrder, selectedWords } from "./selection.js";
import { onReview } from "./verdicts.js";
import { filled, measure, offered, sameSource, words } from "./words.js";

const PAGE_SIZE = 50;
const body = $("table").tBodies[0];
const hasSources = ["SOURCE_LANGUAGE", "ALTERNATIVE", "VERDICT"].some(filled);

const COLUMNS = [
  { name: "language", title: "Language", width: 9, order: "language", draw: (word) => word.language },
  filled("CONCEPT") && { name: "meaning", title: "Meaning", width: 9, order: "meaning", draw: meaningCell },
  { name: "word", title: "Word", width: 10, order: "word", draw: wordCell },
  { name: "found", title: "Finding", width: 11, order: "-probability", draw: findingCell },
  hasSources && { name: "origin", title: "Source", width: 11, order: "source", draw: sourceCell },
  filled("FORM_ALIGNED") && { name: "aligned", title: "Source above word", width: 16, draw: alignmentCell },
  { name: "reason", title: "Why", width: hasSources ? 21 : 36, draw: reasonCell },
  { name: "review", title: "Your verdict", width: 14, draw: reviewCell },
].filter(Boolean);

const ORDER_NAMES = {
  "-probability": measure === "SCORE" ? "Highest score first" : "Likeliest loans first",
  probability: measure === "SCORE" ? "Lowest score first" : "Least likely first",
  review: "For review",
  list: "As in the list",
  ...Object.fromEntries(
    ["language", "meaning", "word", "source"].flatMap((name) => [
      [name, `By ${name}`],
      [`-${name}`, `By ${name}, reversed`],
    ]),
  ),
};

/** The selected words, the page, and the word that keys act on. A verdict moves no word. */
export const table = { shown: [], page: 0, current: 0 };
let selection = null; // the address that `shown` was made for

function reviewCell(word) {
  if (word.skipped) return reviewRemarks(word);
  const button = (key, text, pressed) =>
    element("button", { type: "button", tabindex: -1, "data-key": key, "aria-pressed": pressed?.toString() }, text);
  const says = (source) => Boolean(word.ruling) && sameSource(word.source, source);
  const accepted = offered(word) ? says(offered(word)) : Boolean(word.ruling && word.source && !word.source.language);
  const buttons = [
    button("y", "Loan", accepted),
    button("n", "Not a loan", says(null)),
    secondSource(word) && button("a", "Alternative", says(word.alternative)),
    button("s", "Source…"),
    button("c", "Note…"),
  ];
  return [element("div", { class: "actions" }, buttons), reviewRemarks(word)];
}

function fillRow(row, word) {
  row.classList.toggle("reviewed", Boolean(word.ruling));
  fill(row, COLUMNS.map(({ name, draw }) => element("td", { class: name }, draw(word))));
  return row;
}

/** Tab stops in one row only, so that the pager is a few keys away. */
function setTabStops(row, stops) {
  for (const one of [row, ...row.querySelectorAll("a, summary")]) one.tabIndex = stops ? 0 : -1;
}

const rowAt = (place) => body.rows[place - table.page * PAGE_SIZE];
export const placeOf = (row) => table.page * PAGE_SIZE + row.sectionRowIndex;
const lastPage = () => Math.max(0, Math.ceil(table.shown.length / PAGE_SIZE) - 1);

function drawPage() {
  const start = table.page * PAGE_SIZE;
  const page = table.shown.slice(start, start + PAGE_SIZE);
  const hadFocus = body.contains(document.activeElement);
  fill(body, page.map((word) => fillRow(element("tr"), word)));
  for (const row of body.rows) setTabStops(row, false);
  if (!rowAt(table.current)) table.current = start;
  markCurrent(table.current);
  if (hadFocus) focusCurrent();

  $("status").textContent = page.length
    ? `Words ${count(start + 1)} to ${count(start + page.length)} of ${count(table.shown.length)}`
    : "No word matches.";
  $("page").value = table.page + 1;
  $("page").max = lastPage() + 1;
  $("pages").textContent = `of ${count(lastPage() + 1)}`;
  // A button that was truly disabled would drop the keyboard's focus.
  $("previous").setAttribute("aria-disabled", table.page === 0);
  $("next").setAttribute("aria-disabled", table.page === lastPage());
}

export function markCurrent(place) {
  for (const [row, is] of [[rowAt(table.current), false], [rowAt(place), true]]) {
    row?.classList.toggle("current", is);
    if (row) setTabStops(row, is);
  }
  table.current = place;
}

export function focusCurrent() {
  rowAt(table.current)?.focus({ preventScroll: true });
  rowAt(table.current)?.scrollIntoView({ block: "nearest" });
}

/** Make a word the current one, on whichever page it is. */
export function moveTo(place) {
  if (place < 0 || place >= table.shown.length) return;
  markCurrent(place);
  const page = Math.floor(place / PAGE_SIZE);
  if (page !== table.page) go({ page: String(page + 1) }, { replace: true });
  focusCurrent();
}

export function turnTo(wanted) {
  const page = Math.min(Math.max(Math.floor(wanted) || 0, 0), lastPage());
  $("page").value = page + 1;
  if (page === table.page) return;
  go({ page: String(page + 1) });
  $("view-words").scrollIntoView();
}

export function drawTable() {
  const [order, fresh] = [currentOrder(), selection !== link({})];
  if (fresh) table.shown = selectedWords();
  selection = link({});
  table.page = Math.min(Math.max(parseInt(state.page) - 1 || 0, 0), lastPage());
  if (fresh) {
    // A review goes on where it was left.
    const from = table.page * PAGE_SIZE;
    const isOpen = (word, place) => place >= from && (state.view !== "review" || !word.review.verdict);
    table.current = Math.max(table.shown.findIndex(isOpen), from);
    if (!state.page) table.page = Math.floor(table.current / PAGE_SIZE);
  }
  $("review-guide").hidden = state.view !== "review";
  $("order").value = order;
  for (const { head, order: own } of COLUMNS) {
    const sorted = own?.replace("-", "") === order.replace("-", "");
    if (sorted) head.setAttribute("aria-sort", order[0] === "-" ? "descending" : "ascending");
    else head.removeAttribute("aria-sort");
  }
  drawPage();
}

/** Call when the table leaves the screen: the verdicts given in it may change what is selected. */
export function forgetSelection() {
  selection = null;
}

const reversed = (order) => (order[0] === "-" ? order.slice(1) : `-${order}`);
const sortBy = (order) => go({ sort: currentOrder() === order ? reversed(order) : order });

for (const column of COLUMNS) {
  const { name, title, order, width } = column;
  const label = order ? element("button", { tabindex: -1, onclick: () => sortBy(order) }, title) : title;
  column.head = element("th", { scope: "col", class: name }, label);
  column.head.style.width = `${width}%`;
  $("table").tHead.rows[0].append(column.head);
}
fill($("order"), Object.entries(ORDER_NAMES).map(([order, name]) => new Option(name, order)));
$("alignment-key").hidden = !filled("FORM_ALIGNED");
$("scores").hidden = measure !== "SCORE";
$("thresholds").hidden = !filled("THRESHOLD");

$("order").addEventListener("input", (event) => go({ sort: event.target.value }));
$("previous").addEventListener("click", () => turnTo(table.page - 1));
$("next").addEventListener("click", () => turnTo(table.page + 1));
$("page").addEventListener("change", () => turnTo($("page").value - 1));
body.addEventListener("focusin", (event) => markCurrent(placeOf(event.target.closest("tr"))));

onReview((word) => {
  const place = table.shown.indexOf(word, table.page * PAGE_SIZE);
  const row = place >= 0 && rowAt(place);
  if (!row) return;
  const hadFocus = row.contains(document.activeElement);
  setTabStops(fillRow(row, word), place === table.current);
  if (hadFocus) row.focus({ preventScroll: true });
});

addEventListener("beforeprint", () => {
  if ($("view-words").hidden) return;
  fill(body, table.shown.map((word) => fillRow(element("tr"), word)));
  $("status").textContent = `${count(table.shown.length)} of the list's ${counted(words.length, "word")}`;
});
addEventListener("afterprint", () => $("view-words").hidden || drawPage());
