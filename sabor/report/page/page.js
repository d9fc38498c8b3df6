// The table of words. Only one page of it is ever in the document, and the list's text enters
// the document as text nodes alone.
"use strict";

const PAGE_SIZE = 50;
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("sabor-data").textContent);
const position = new Map(data.columns.map((name, index) => [name, index]));
const cell = (word, name) => word.cells[position.get(name)] ?? "";
const numberIn = (word, name) => (cell(word, name) === "" ? null : Number(cell(word, name)));
const spelling = (word) => cell(word, "FORM") || cell(word, "TOKENS");

const words = data.rows.map((cells, index) => {
  const [field, donor, source, reviewed, label] = data.settled[index] ?? ["", "", "", false, ""];
  return { cells, field, donor, source, reviewed, label, skipped: !data.settled[index], text: null };
});
const filled = (name) => position.has(name) && words.some((word) => cell(word, name) !== "");
const measure = filled("PROBABILITY") || !filled("SCORE") ? "PROBABILITY" : "SCORE";
const calibrated = filled("PROBABILITY");
const isJudged = (word) =>
  !word.skipped && (word.reviewed || !calibrated || cell(word, "PROBABILITY") !== "");

/** Whether the source shown is the program's own, and not one that a reviewer put in its place. */
const asFound = (word) =>
  !word.reviewed ||
  (Boolean(word.donor) === (cell(word, "DETECTED") === "1") &&
    word.source === cell(word, "SOURCE_FORM") &&
    (!cell(word, "SOURCE_LANGUAGE") || word.donor === cell(word, "SOURCE_LANGUAGE")));

const KINDS = {
  "": () => true,
  loans: (word) => word.donor !== "",
  others: (word) => word.donor === "" && isJudged(word),
  doubtful: (word) => {
    const probability = numberIn(word, "PROBABILITY") ?? 0;
    return probability >= 0.2 && probability <= 0.8 && !word.reviewed;
  },
  reviewed: (word) => word.reviewed,
  disputed: (word) => !asFound(word),
  skipped: (word) => word.skipped,
};

// Cells

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const small = (text) => text && element("small", "", text);

function wordCell(word) {
  const id = element("small", "id", `ID ${cell(word, "ID")}`);
  id.title = cell(word, "ID");
  return [element("bdi", "", spelling(word)), id];
}

function findingCell(word) {
  const other = word.skipped ? "skipped" : isJudged(word) ? "no loan" : "not judged";
  const text = word.donor ? "loan" : other;
  const badge = element("span", word.donor ? "finding loan" : "finding", text);
  return [badge, small(word.reviewed && "reviewed")];
}

function measureCell(word) {
  const value = numberIn(word, measure);
  if (value === null) return [];
  if (measure === "SCORE") return [value.toFixed(2)];
  const meter = element("span", "meter");
  meter.style.setProperty("--value", `${value * 100}%`);
  // No finding is certain, so none is rounded up to 1.
  return [value >= 0.995 ? "> 0.99" : value < 0.005 ? "< 0.01" : value.toFixed(2), meter];
}

function sourceCell(word) {
  const meaning = asFound(word) && cell(word, "SOURCE_CONCEPT");
  if (!word.source) return [word.donor];
  const gloss = meaning && meaning !== cell(word, "CONCEPT") ? ` ‘${meaning}’` : "";
  return [element("bdi", "", word.source), small(word.donor + gloss)];
}

/** Source above, word below; a column in parentheses is native material. */
function alignmentCell(word) {
  const [above, below] = ["SOURCE_ALIGNED", "FORM_ALIGNED"].map((n) => cell(word, n).split(" "));
  if (!above[0] || !below[0]) return [];
  const grid = element("div", "alignment");
  let native = false;
  below.forEach((sound, index) => {
    const pair = [above[index] ?? "-", sound];
    if (pair.includes("(") || pair.includes(")")) {
      native = pair.includes("(");
      return;
    }
    const kind = native ? "affix" : pair.includes("-") ? "gap" : pair[0] === sound ? "same" : "changed";
    const sounds = pair.map((one) => element("span", `sound ${kind}`, one === "-" ? "–" : one));
    grid.append(element("span", "", ...sounds));
  });
  grid.setAttribute("role", "img");
  grid.setAttribute("aria-label", `${above.join(" ")} becomes ${below.join(" ")}`);
  return [grid];
}

function reasonCell(word) {
  const remark = (label, text) => text && element("span", "remark", `${label}: ${text}`);
  // A page gets passed on, so it shows all that it holds of the user's own.
  const own = data.own.filter((name) => cell(word, name));
  const cells = own.map((name) => remark(name, cell(word, name)));
  const alternative = cell(word, "DETECTED") === "1" ? "Also possible" : "Nearest";
  return [
    cell(word, "REASON").replaceAll(" → ", "\u00a0→\u00a0"),
    remark(alternative, cell(word, "ALTERNATIVE").replace(": ", " ")),
    remark("The list says", word.label),
    remark("Verdict", cell(word, "VERDICT")),
    remark("Note", cell(word, "NOTE")),
    own.length && element("details", "remark", element("summary", "", own.join(", ")), ...cells),
  ];
}

const plainColumn = (title, name, width) => ({
  title,
  width,
  key: (word) => cell(word, name) || null,
  draw: (word) => [cell(word, name)],
  absent: !filled(name),
});
const COLUMNS = [
  plainColumn("Language", "DOCULECT", 11),
  plainColumn("Meaning", "CONCEPT", 11),
  {
    title: "Word",
    width: 11,
    key: (word) => spelling(word) || null,
    draw: wordCell,
  },
  { title: "Finding", width: 7, key: (word) => +Boolean(word.donor), draw: findingCell, down: true },
  {
    title: measure === "SCORE" ? "Score" : "Probability",
    width: 9,
    key: (word) => numberIn(word, measure),
    draw: measureCell,
    down: true,
    absent: !filled(measure),
  },
  {
    title: "Source",
    width: 11,
    key: (word) => (word.donor ? `${word.donor} ${word.source}` : null),
    draw: sourceCell,
    absent: !["SOURCE_LANGUAGE", "SOURCE_FORM", "VERDICT"].some(filled),
  },
  { title: "Alignment (source above)", width: 19, draw: alignmentCell, absent: !filled("FORM_ALIGNED") },
  { title: "Why", width: 29, draw: reasonCell, className: "reason" },
].filter((column) => !column.absent);

// Searching, sorting and paging

const state = { sorted: words, shown: words, column: null, down: false, page: 0 };
const SEARCHED = ["ID", "DOCULECT", "CONCEPT", "FORM", "ALTERNATIVE", "VERDICT", "NOTE"];
const fold = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’ʼ]/g, "'").replace(/_/g, " ").toLowerCase();

function searchText(word) {
  const sounds = cell(word, "TOKENS").replaceAll(" ", "");
  const parts = [...SEARCHED.map((name) => cell(word, name)), sounds, word.donor, word.source];
  return (word.text ??= fold(parts.join("\n")));
}

function applyFilters() {
  const terms = fold($("search").value).split(/\s+/).filter(Boolean);
  const [language, donor, field] = ["language", "donor", "field"].map((id) => $(id).value);
  const isKind = KINDS[$("show").value];
  state.shown = state.sorted.filter(
    (word) =>
      isKind(word) &&
      (!language || cell(word, "DOCULECT") === language) &&
      (!donor || word.donor === donor) &&
      (!field || word.field === field) &&
      terms.every((term) => searchText(word).includes(term)),
  );
  showPage(0);
}

/** Each distinct key is compared once, which keeps long lists quick. Empty cells go last. */
function sortBy(column) {
  state.down = state.column === column ? !state.down : Boolean(column.down);
  state.column = column;
  const groups = new Map([[null, []]]);
  for (const word of words) {
    const key = column.key(word);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(word);
  }
  const keys = [...groups.keys()].slice(1);
  keys.sort(typeof keys[0] === "number" ? (a, b) => a - b : new Intl.Collator().compare);
  if (state.down) keys.reverse();
  state.sorted = [...keys, null].flatMap((key) => groups.get(key));
  for (const other of COLUMNS) other.head.removeAttribute("aria-sort");
  column.head.setAttribute("aria-sort", state.down ? "descending" : "ascending");
  applyFilters();
}

function showPage(wanted) {
  const count = (number) => number.toLocaleString("en");
  const last = Math.max(0, Math.ceil(state.shown.length / PAGE_SIZE) - 1);
  state.page = Math.min(Math.max(Math.floor(wanted) || 0, 0), last);
  const start = state.page * PAGE_SIZE;
  const page = state.shown.slice(start, start + PAGE_SIZE);
  const row = (word) =>
    element("tr", "", ...COLUMNS.map((column) => element("td", column.className, ...column.draw(word))));
  $("table").tBodies[0].replaceChildren(...page.map(row));
  $("status").textContent = page.length
    ? `Words ${count(start + 1)} to ${count(start + page.length)} of ${count(state.shown.length)}`
    : "No word matches.";
  $("page").value = state.page + 1;
  $("page").max = last + 1;
  $("pages").textContent = `of ${count(last + 1)}`;
  // A button that was truly disabled would drop the keyboard's focus.
  $("previous").setAttribute("aria-disabled", state.page === 0);
  $("next").setAttribute("aria-disabled", state.page === last);
}

function turnTo(page) {
  const before = state.page;
  showPage(page);
  if (state.page !== before) $("words").scrollIntoView();
}

function clearFilters() {
  for (const control of $("filters").querySelectorAll("input, select")) control.value = "";
}

// Wiring

const totalWidth = COLUMNS.reduce((sum, column) => sum + column.width, 0);
for (const column of COLUMNS) {
  const label = column.key ? element("button", "", column.title) : column.title;
  if (column.key) label.addEventListener("click", () => sortBy(column));
  column.head = element("th", "", label);
  column.head.scope = "col";
  column.head.style.width = `${(100 * column.width) / totalWidth}%`;
  $("table").tHead.rows[0].append(column.head);
}
for (const option of $("show").options) option.hidden = !words.some(KINDS[option.value]);
$("alignment-key").hidden = !filled("FORM_ALIGNED");

$("filters").addEventListener("input", applyFilters);
$("filters").addEventListener("submit", (event) => event.preventDefault());
$("filters").addEventListener("reset", () => {
  clearFilters();
  applyFilters();
});
$("previous").addEventListener("click", () => turnTo(state.page - 1));
$("next").addEventListener("click", () => turnTo(state.page + 1));
$("page").addEventListener("change", () => turnTo($("page").value - 1));

// A name in a chart leads to its loans.
for (const link of document.querySelectorAll("[data-language], [data-donor], [data-field]")) {
  link.addEventListener("click", () => {
    clearFilters();
    $("show").value = "loans";
    for (const [id, value] of Object.entries(link.dataset)) $(id).value = value;
    applyFilters();
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    $("search").focus();
  }
});

sortBy(COLUMNS.findLast((column) => column.down));
