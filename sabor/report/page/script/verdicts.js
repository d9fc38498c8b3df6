// The verdicts given in this page. The browser keeps each one under its word, until and after it
// is saved, so that neither a closed tab nor a new run of sabor loses it.
import { data, setReview, words } from "./words.js";

const PREFIX = "sabor-review:";
const keyOf = (word) => PREFIX + JSON.stringify([word.id, word.language, word.meaning, word.spelling]);
const textOf = (review) => JSON.stringify([review.verdict, review.note]);

/** By word: the review, the text in the file that it replaces, and the page it was saved from. */
const changes = new Map();
const listeners = [];
/** Whether it can keep verdicts, and the words whose kept review it has damaged. */
export const browser = { keeps: true, damaged: new Set() };

export const onReview = (listener) => listeners.push(listener);
export const changedWords = () => words.filter((word) => textOf(word.review) !== textOf(word.inFile));
export const unsavedCount = () => [...changes.values()].filter((change) => !change.savedFrom).length;

function keep(word) {
  browser.damaged.delete(word);
  try {
    if (changes.has(word)) localStorage.setItem(keyOf(word), JSON.stringify(changes.get(word)));
    else localStorage.removeItem(keyOf(word));
  } catch {
    browser.keeps = false; // storage is forbidden, or full
  }
}

export function review(word, given) {
  // Taking back a verdict that a saved copy holds is a change too.
  const exported = Boolean(changes.get(word)?.savedFrom || changes.get(word)?.exported);
  if (textOf(given) === textOf(word.inFile) && !exported) changes.delete(word);
  else changes.set(word, { review: given, replaces: textOf(word.inFile), exported });
  setReview(word, given);
  keep(word);
  for (const listener of listeners) listener(word);
}

export function markSaved() {
  for (const word of browser.damaged) keep(word); // drops the entry, so that it is not named again
  for (const [word, change] of changes) {
    change.savedFrom = data.report;
    keep(word);
  }
}

/** A change holds only where the file still says what it said then; otherwise the file is newer. */
function applies(change, word) {
  return change.replaces === textOf(word.inFile) && (change.savedFrom ?? data.report) === data.report;
}

const areTexts = (...values) => values.every((value) => typeof value === "string");

/** The change in a stored entry, or nothing if the entry is not as `keep` wrote it. */
function changeIn(stored) {
  try {
    const change = JSON.parse(stored);
    const { verdict, note, ruling } = change.review;
    const source = ruling?.source;
    const isWhole =
      areTexts(change.replaces, verdict, note) &&
      (ruling === null || areTexts(ruling.route)) &&
      (!source || areTexts(source.language, source.form, source.romanised, source.concept));
    return isWhole ? change : null;
  } catch {
    return null;
  }
}

let byKey;
/** `stored` is null where another tab has taken its change back. */
function restore(key, stored) {
  byKey ??= new Map(words.map((word) => [keyOf(word), word]));
  const [word, change] = [byKey.get(key), changeIn(stored)];
  if (!word) return null;
  if (stored !== null && !change) {
    // A change that this tab still holds is not lost.
    if (!changes.has(word)) browser.damaged.add(word);
    return word;
  }
  if (change && !applies(change, word)) return null;
  browser.damaged.delete(word);
  if (change) changes.set(word, change);
  else changes.delete(word);
  setReview(word, change?.review ?? word.inFile);
  return word;
}

try {
  for (const [key, stored] of Object.entries(localStorage)) if (key.startsWith(PREFIX)) restore(key, stored);
} catch {
  browser.keeps = false;
}

// The same page may be open in another tab.
addEventListener("storage", ({ key, newValue }) => {
  const word = key?.startsWith(PREFIX) && restore(key, newValue);
  if (word) for (const listener of listeners) listener(word);
});
