// The words of the report, and where each comes from once the reviewer has had the last word.
import { $ } from "./dom.js";

/** The document as it was written, before anything is drawn in it: what Save makes a copy of. */
export const pristine = document.documentElement.cloneNode(true);
export const data = JSON.parse($("sabor-data").textContent);

const position = new Map(data.columns.map((name, index) => [name, index]));
export const cell = (word, name) => word.cells[position.get(name)] ?? "";
export const numberIn = (word, name) => (cell(word, name) === "" ? null : Number(cell(word, name)));

const NO_SOURCE = { language: "", form: "", romanised: "", concept: "" };
export const sourceOf = (language, form = "") => ({ ...NO_SOURCE, language, form });

function fromRow(cells, index) {
  const word = { cells, index, skipped: !data.facts[index], field: "", ...data.facts[index] };
  word.id = cell(word, "ID");
  word.language = cell(word, "DOCULECT");
  word.meaning = cell(word, "CONCEPT");
  word.spelling = cell(word, "FORM") || cell(word, "TOKENS");
  word.detected = cell(word, "DETECTED") === "1";
  // The program's own source. A loan from nobody knows where has one too, with no language.
  word.found = word.detected
    ? {
        language: cell(word, "SOURCE_LANGUAGE"),
        form: cell(word, "SOURCE_FORM"),
        romanised: cell(word, "SOURCE_ROMANISED"),
        concept: cell(word, "SOURCE_CONCEPT"),
      }
    : null;
  // A review is the verdict and note as typed, and the ruling: what the verdict means.
  word.inFile = { verdict: cell(word, "VERDICT"), note: cell(word, "NOTE"), ruling: word.ruling ?? null };
  setReview(word, word.inFile);
  return word;
}

export function setReview(word, review) {
  word.review = review;
  word.ruling = review.ruling;
  word.source = word.ruling ? word.ruling.source : word.found;
  word.donor = word.source ? word.source.language || data.unknownDonor : "";
  word.searched = null;
}

export const words = data.rows.map(fromRow);
export const filled = (name) => position.has(name) && words.some((word) => cell(word, name) !== "");
const calibrated = filled("PROBABILITY");
export const measure = calibrated || !filled("SCORE") ? "PROBABILITY" : "SCORE";
// A method that gives no figures at all does not say which words it passed over.
const graded = filled(measure);

export function sameSource(one, other) {
  return one && other ? one.language === other.language && one.form === other.form : !one && !other;
}

/** The source on offer: the program's, or else its near miss. An alignment is with this one. */
export const offered = (word) => (word.found?.language ? word.found : (word.alternative ?? word.found));

export const isJudged = (word) =>
  !word.skipped && (Boolean(word.ruling) || word.detected || !graded || cell(word, "DETECTED") !== "");

export const isOverruled = (word) => !sameSource(word.source, word.found);

/** Whether the alignment is with a source that the reviewer has not rejected or replaced. */
export const isAligned = (word) =>
  Boolean(cell(word, "FORM_ALIGNED")) && (!word.ruling || sameSource(word.source, offered(word)));

export function finding(word) {
  if (word.skipped) return "skipped";
  if (!isJudged(word)) return "not judged";
  if (word.ruling && !word.source) return "not a loan";
  if (word.ruling) return word.source.language ? "a loan" : "a loan, source unknown";
  // Where donors were named, only their loans are counted.
  if (!word.detected && cell(word, "FINDING").startsWith("a loan")) return "a loan, not from a named donor";
  if (cell(word, "FINDING")) return cell(word, "FINDING");
  if (!word.source) return "no loan found";
  return calibrated && numberIn(word, "PROBABILITY") < 0.5 ? "a possible loan" : "a loan";
}

/** Where the donor itself got the word. */
export function route(word) {
  return word.ruling?.route || (isOverruled(word) ? "" : cell(word, "EARLIER_SOURCE").replace(": ", " "));
}
