// The sound laws and layers of each language and donor, with the loans behind every figure.
import { NO_FILTERS, link, state } from "./address.js";
import { linkToWord, sourceWord } from "./cells.js";
import { $, count, counted, disclosure, download, element, fill, plainTable, sum, withCounts } from "./dom.js";
import { hasNewVerdicts } from "./saving.js";
import { fileName } from "./selection.js";
import { data, offered, words } from "./words.js";

const PREVIEW = 5; // laws in the line of a closed pair
const EXAMPLES = 4; // of a layer

const shownPairs = () =>
  data.adaptations.filter(
    ({ language, donor }) => (!state.language || language === state.language) && (!state.donor || donor === state.donor),
  );
const holds = (law) => law.reflexes[0][1].length;
const outOf = (law) => `${count(holds(law))} of ${count(sum(law.reflexes.map(([, rows]) => rows.length)))}`;

function example(row, times = 1) {
  const word = words[row];
  const pair = [sourceWord(offered(word)), "\u200e → ", element("bdi", { class: "form" }, word.spelling)];
  const gloss = word.meaning && element("small", {}, ` ‘${word.meaning}’`);
  return element("li", {}, element("a", { href: linkToWord(word) }, pair), times > 1 && ` ×${times}`, gloss);
}

function examples(rows) {
  const each = [...Map.groupBy(rows, (row) => row)].map(([row, all]) => example(row, all.length));
  return element("ul", { class: "examples" }, each);
}

function lawEntry(law) {
  const [[, regular], ...others] = law.reflexes;
  const otherwise = withCounts(others.map(([reflex, rows]) => [reflex, rows.length]));
  const summary = [
    element("span", { class: `statement ${law.kind}` }, law.law),
    element("span", { class: "number" }, outOf(law)),
    element("span", { class: "quiet" }, otherwise && `otherwise ${otherwise}`),
  ];
  return disclosure({ class: "law" }, summary, () => [
    others.map(([reflex, rows]) => [element("h4", {}, `Exceptions with ${reflex}`), examples(rows)]),
    element("h4", {}, "Examples"),
    examples(regular),
  ]);
}

function layers({ language, donor, layering }) {
  if (!layering) return $("no-layers").content.cloneNode(true);
  const named = Object.entries(layering.layers);
  const all = ([layer, loans]) =>
    element("a", { href: link({ ...NO_FILTERS, view: "words", language, donor, layer }) }, counted(loans.length, "stem"));
  const some = ([, loans]) => examples(loans.slice(0, EXAMPLES).map(([row]) => row));
  return [
    plainTable(
      { class: "listing layers" },
      ["Donor's sound", ...named.map(([name]) => `Layer ${name}`)],
      [...layering.markers, ["Loans", ...named.map(all)], ["Examples", ...named.map(some)]],
    ),
    element("p", {}, layering.evidence),
    $("what-layers-are").content.cloneNode(true),
  ];
}

function pairEntry(pair, open) {
  const changes = pair.laws.filter((law) => law.kind !== "kept" && law.notable).sort((a, b) => holds(b) - holds(a));
  const summary = [
    element("span", { class: "names" }, element("strong", {}, pair.language), ` from ${pair.donor} `, element("small", {}, counted(pair.stems, "stem"))),
    pair.layering && element("span", { class: "finding loan" }, "two layers"),
    changes.slice(0, PREVIEW).map((law) => [" ", element("span", { class: "preview" }, `${law.law} `, element("small", {}, outOf(law)))]),
  ];
  const [notable, rest] = [true, false].map((wanted) => pair.laws.filter((law) => law.notable === wanted));
  return disclosure({ class: "pair", open: open && "" }, summary, () => [
    element("h3", {}, "Laws"),
    notable.map(lawEntry),
    rest.length > 0 &&
      disclosure({ class: "rest", open: !notable.length && "" }, `Sounds that are kept, or have no change seen twice (${rest.length})`, () => rest.map(lawEntry)),
    element("h3", {}, "Layers"),
    layers(pair),
  ]);
}

let drawnFor; // so that what was open is still open after a look at a word and Back

export function drawLaws() {
  $("stale").hidden = !hasNewVerdicts();
  const wanted = JSON.stringify([state.language, state.donor]);
  if (drawnFor === wanted) return;
  drawnFor = wanted;
  const pairs = shownPairs();
  const isOpen = (at) => at === 0 && pairs.every(({ language }) => language === pairs[0].language);
  fill($("pairs"), pairs.length ? pairs.map((pair, at) => pairEntry(pair, isOpen(at))) : element("p", {}, "No loan here is aligned with a source word."));
}

$("latex").addEventListener("click", () => {
  const [opening, closing] = data.latex;
  download(fileName("tables", [state.language, state.donor], "tex"), "application/x-tex", opening, ...shownPairs().map((pair) => pair.latex), closing);
});
