// How a word, its source and the evidence are shown.
import { NO_FILTERS, link } from "./address.js";
import { disclosure, element } from "./dom.js";
import { cell, data, finding, isAligned, isOverruled, measure, numberIn, route } from "./words.js";

// With these findings, the alternative is no near miss.
const LOOKALIKES = new Map([
  ["contains a loan", "Contains"],
  ["shared, direction unknown", "Shared with"],
]);
const [ROUNDED, EXACT] = [2, 4]; // decimals
const MOST_NAMED = 3; // of the user's own columns; more are only counted
const small = (...text) => text.some(Boolean) && element("small", {}, text);
const remark = (label, text) => text && element("span", { class: "remark" }, `${label}: `, element("bdi", {}, text));

export const linkToWord = (word) => link({ ...NO_FILTERS, view: "words", id: word.id });
const linkToMeaning = (meaning) => link({ ...NO_FILTERS, view: "meanings", meaning });

/** A source's word in its own script, and romanised. `bdi` keeps right-to-left text in its place. */
export function sourceWord(source) {
  const romanised = source.romanised && source.romanised !== source.form;
  return [element("bdi", { class: "form" }, source.form), romanised && [" ", element("i", {}, source.romanised)]];
}

export function meaningCell(word) {
  return word.meaning && element("a", { href: linkToMeaning(word.meaning), tabindex: -1 }, word.meaning);
}

export function wordCell(word) {
  const id = element("small", { class: "id", title: word.id }, `ID ${word.id}`);
  return [element("bdi", { class: "form" }, word.spelling), id];
}

/** Rounding must not hide on which side of its threshold a word lies. */
function decimals(word) {
  const [value, threshold] = [numberIn(word, measure), numberIn(word, "THRESHOLD")];
  return value !== null && value.toFixed(ROUNDED) === threshold?.toFixed(ROUNDED) ? EXACT : ROUNDED;
}

export function measureText(word) {
  const value = numberIn(word, measure);
  if (value === null) return "";
  if (measure === "SCORE") return value.toFixed(ROUNDED);
  if (decimals(word) === EXACT) return value.toFixed(EXACT);
  // No finding is certain, so none is rounded up to 1.
  return value >= 0.995 ? "> 0.99" : value < 0.005 ? "< 0.01" : value.toFixed(ROUNDED);
}

export const badge = (word) => element("span", { class: word.donor ? "finding loan" : "finding" }, finding(word));

export function findingCell(word) {
  const [text, threshold] = [measureText(word), numberIn(word, "THRESHOLD")];
  const meter = text && measure === "PROBABILITY" && element("span", { class: "meter" });
  if (meter) meter.style.setProperty("--value", `${100 * numberIn(word, measure)}%`);
  return [
    badge(word),
    text && element("span", { class: "measure" }, measure === "SCORE" && "score ", text, meter),
    small(threshold !== null && `threshold ${threshold.toFixed(decimals(word))}`),
  ];
}

function cited(word, source) {
  const gloss = source.concept && source.concept !== word.meaning && ` ‘${source.concept}’`;
  return source.form ? [sourceWord(source), small(source.language, gloss)] : source.language;
}

export function sourceCell(word) {
  const other = word.alternative;
  const label = word.found?.form ? "Or" : (LOOKALIKES.get(cell(word, "FINDING")) ?? "Near miss");
  return [
    word.source && element("div", { class: "source" }, cited(word, word.source), small(route(word) && `< ${route(word)}`)),
    other && !word.ruling && element("div", { class: "alternative" }, small(`${label}:`), cited(word, other)),
  ];
}

/** Source above, word below; the columns in parentheses are native material. */
export function alignmentCell(word) {
  if (!isAligned(word)) return null;
  const [above, below] = ["SOURCE_ALIGNED", "FORM_ALIGNED"].map((name) => cell(word, name).split(" "));
  let native = false;
  const columns = below.map((sound, index) => {
    const pair = [above[index] ?? "-", sound];
    if (pair.includes("(") || pair.includes(")")) {
      native = pair.includes("(");
      return null;
    }
    const kind = native ? "affix" : pair.includes("-") ? "gap" : pair[0] === sound ? "same" : "changed";
    return element("span", {}, pair.map((one) => element("span", { class: `sound ${kind}` }, one === "-" ? "–" : one)));
  });
  const label = `${above.join(" ")} becomes ${below.join(" ")}`;
  return element("div", { class: "alignment", role: "img", "aria-label": label }, columns);
}

/** The sentences of a word from running text, with the word marked in each. */
function sentences(word) {
  const escaped = word.spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const whole = new RegExp(`(?<![\\p{L}\\p{M}])(${escaped})(?![\\p{L}\\p{M}])`, "iu");
  const all = cell(word, "CONTEXT").split(" | ").filter(Boolean);
  const quote = (sentence) =>
    element("blockquote", { dir: "auto" }, sentence.split(whole).map((part, at) => (at % 2 ? element("mark", {}, part) : part)));
  return all.map(quote);
}

export function reasonCell(word) {
  // A page gets passed on, so it shows all that it holds of the user's own.
  const own = data.own.filter((name) => name !== "CONTEXT" && cell(word, name));
  const reason = cell(word, "REASON").replaceAll(" → ", "\u00a0→\u00a0");
  return [
    isOverruled(word) ? remark("sabor had said", reason) : reason,
    remark("The list says", word.label),
    remark("Layer", isAligned(word) && word.layer),
    word.spelling && sentences(word),
    own.length > 0 &&
      disclosure({ class: "remark" }, own.length > MOST_NAMED ? `${own.length} more columns` : own.join(", "), () =>
        own.map((name) => remark(name, cell(word, name))),
      ),
  ];
}

export function reviewRemarks({ review }) {
  const verdict = review.verdict && element("bdi", { class: "verdict", dir: "ltr" }, review.verdict);
  return [verdict, small(review.verdict && !review.ruling && "not counted as a verdict"), remark("Note", review.note)];
}
