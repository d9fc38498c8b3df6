// Which words the filters in the address select, in which order, and how to say so.
import { state } from "./address.js";
import { alphabetically, distinct, fold } from "./dom.js";
import { cell, data, finding, isJudged, isOverruled, measure, numberIn, words } from "./words.js";

const DOUBTFUL = { from: 0.2, to: 0.8 };
const LONGEST_FILE_NAME = 100;

const isDoubtful = (probability) => probability >= DOUBTFUL.from && probability <= DOUBTFUL.to;

export const KINDS = new Map([
  ["loans", { name: "Loans", test: (word) => word.donor }],
  ["others", { name: "Not loans", test: (word) => !word.donor && isJudged(word) }],
  ["near", { name: "Near misses", test: (word) => !word.detected && word.alternative }],
  ["doubtful", { name: `Doubtful (${DOUBTFUL.from} to ${DOUBTFUL.to})`, test: (word) => !word.ruling && isDoubtful(numberIn(word, "PROBABILITY")) }],
  ["differs", { name: "The list's label disagrees", test: (word) => word.differs }],
  ["unreviewed", { name: "Not yet reviewed", test: (word) => !word.ruling && isJudged(word) }],
  ["reviewed", { name: "Reviewed", test: (word) => word.ruling }],
  ["disputed", { name: "The reviewer disagrees", test: isOverruled }],
  ["noted", { name: "With a note", test: (word) => word.review.note }],
  ["skipped", { name: "Skipped rows", test: (word) => word.skipped }],
]);

const ORDERS = new Map([
  ["probability", (word) => numberIn(word, measure) ?? (word.detected ? 1 : null)],
  ["language", (word) => word.language || null],
  ["meaning", (word) => word.meaning || null],
  ["word", (word) => word.spelling || null],
  ["source", (word) => (word.donor ? `${word.donor} ${word.source.romanised || word.source.form}` : null)],
  ["review", (word) => word.turn ?? null],
  ["list", (word) => word.index],
]);

for (const { layering } of data.adaptations) {
  for (const [name, loans] of Object.entries(layering?.layers ?? {})) {
    for (const row of loans.flat()) words[row].layer = name;
  }
}

// Searching

/** `the ear`, `EAR (BODY PART)` and `to hear` are ear and hear to someone who searches. */
const bare = (meaning) => meaning.replace(/\(.*?\)/g, "").replace(/^(the|to|an?) /, "").trim();

function searched(word) {
  if (!word.searched) {
    const sources = [word.source, word.alternative].flatMap((one) => (one ? [one.form, one.romanised] : []));
    const names = [word.meaning, word.spelling, cell(word, "TOKENS").replaceAll(" ", ""), ...sources];
    const rest = [word.id, word.language, word.donor, word.review.verdict, word.review.note];
    word.searched = fold(`${names.join("\t")}\n${rest.join("\t")}`);
  }
  return word.searched;
}

/** 0 where a term is the whole meaning, word or source; 1 where it is a word in one; and so on. */
function looseness(word, terms) {
  const names = searched(word).split("\n", 1)[0].split("\t");
  names[0] = bare(names[0]);
  if (names.includes(bare(terms.join(" "))) || terms.some((term) => names.includes(term))) return 0;
  const parts = names.join(" ").split(/[\s,;/-]+/);
  if (terms.some((term) => parts.includes(term))) return 1;
  return terms.some((term) => parts.some((part) => part.startsWith(term))) ? 2 : 3;
}

const searchTerms = () => fold(state.search).split(/\s+/).filter(Boolean);

// Filtering

export const meanings = distinct(words.map((word) => word.meaning));

/** The list's own name for a meaning that someone typed: `horse` may be `the horse (equine)`. */
export function meaningNamed(typed) {
  if (!typed || meanings.includes(typed)) return typed;
  const wanted = fold(typed).trim();
  const readings = [(name) => [name], (name) => [bare(name)], (name) => bare(name).split(/ ?[,;/] ?| or /)];
  return readings.map((read) => meanings.find((name) => read(fold(name)).includes(wanted))).find(Boolean) ?? typed;
}

/** Languages may gloss one concept in different ways; Concepticon's ID unites them. */
function hasMeaning(meaning) {
  const example = words.find((word) => word.meaning === meaning);
  const concept = example && cell(example, "CONCEPTICON_ID");
  return (word) => word.meaning === meaning || (concept && cell(word, "CONCEPTICON_ID") === concept);
}

/** The words among which loans are counted: those of the language, field, meaning and search. */
export function inScope(among = words) {
  const { language, field, meaning, id } = state;
  const [terms, isMeant] = [searchTerms(), meaning && hasMeaning(meaningNamed(meaning))];
  return among.filter(
    (word) =>
      (!language || word.language === language) &&
      (!field || word.field === field) &&
      (!meaning || isMeant(word)) &&
      (!id || word.id === id) &&
      terms.every((term) => searched(word).includes(term)),
  );
}

/** Whether a word in scope also passes the filters on what was found. */
export const isSelected = (word) =>
  (!state.show || KINDS.get(state.show)?.test(word)) &&
  (!state.donor || word.donor === state.donor) &&
  (!state.finding || finding(word) === state.finding) &&
  (!state.layer || word.layer === state.layer);

// Sorting

/** Each distinct key is compared once, which keeps long lists quick. Empty cells go last. */
function sorted(some, key, descending) {
  const groups = Map.groupBy(some, key);
  const keys = [...groups.keys()].filter((one) => one !== null);
  keys.sort(typeof keys[0] === "number" ? (a, b) => a - b : alphabetically);
  if (descending) keys.reverse();
  return [...keys, null].flatMap((one) => groups.get(one) ?? []);
}

/** The name of the order, with a minus before it if that is descending. */
export function currentOrder() {
  if (ORDERS.has(state.sort.replace(/^-/, ""))) return state.sort;
  return state.view === "review" ? "review" : "-probability";
}

export function selectedWords() {
  const [order, terms] = [currentOrder(), searchTerms()];
  const found = sorted(inScope().filter(isSelected), ORDERS.get(order.replace(/^-/, "")), order[0] === "-");
  return terms.length && !state.sort ? sorted(found, (word) => looseness(word, terms)) : found;
}

// Naming the selection

export function filterNames(only = () => true) {
  const names = {
    language: state.language,
    donor: state.donor && `from ${state.donor}`,
    show: state.show && (KINDS.get(state.show)?.name.toLowerCase() ?? state.show),
    finding: state.finding && `finding “${state.finding}”`,
    layer: state.layer && `layer ${state.layer}`,
    field: state.field,
    meaning: state.meaning && `meaning ‘${state.meaning}’`,
    search: state.search.trim() && `matching “${state.search.trim()}”`,
    id: state.id && `ID ${state.id}`,
  };
  return Object.keys(names).filter((key) => names[key] && only(key)).map((key) => names[key]);
}

/** Unlike decodeURIComponent, this does not fail on a stray % or on a name that is not in UTF-8. */
const decoded = (text) => new URLSearchParams(`name=${text.replace(/[&+]/g, encodeURIComponent)}`).get("name");

export const pageName = decoded(location.pathname.split("/").at(-1)).replace(/\.html?$/i, "") || "loans";

/** `loans-map-Tacana-from-Spanish.svg` */
export function fileName(subject, filters, extension) {
  const parts = [subject, ...filters].join(" ").match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${[pageName, ...parts].join("-").slice(0, LONGEST_FILE_NAME)}.${extension}`;
}
