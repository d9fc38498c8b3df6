// What a reviewer can do to a word. Each action says whether it has settled the word.
import { say } from "./dom.js";
import { review } from "./verdicts.js";
import { offered, sourceOf } from "./words.js";

const earlier = []; // for Undo: a word, and its review before the change

/** sabor reads this text and not the ruling, so it has the form that io/verdicts.py takes literally. */
function verdictText({ source, route }) {
  if (!source) return "not a loan";
  if (!source.language) return "loan, source unknown";
  const origin = `loan from ${source.language}${source.form ? `: «${source.form}»` : ", word unknown"}`;
  return route ? `${origin} < ${route}` : origin;
}

export function change(word, changes) {
  earlier.push([word, word.review]);
  say();
  review(word, { ...word.review, ...changes });
  return true;
}

export function rule(word, source, route = "", changes = {}) {
  return change(word, { ruling: { source, route }, verdict: verdictText({ source, route }), ...changes });
}

/** A second source, beside the one on offer. A near miss is the one on offer. */
export const secondSource = (word) => (word.alternative === offered(word) ? null : word.alternative);

/** Where no source is on offer, none is rejected: a later run may find one. */
export function accept(word) {
  return offered(word)?.language ? rule(word, offered(word)) : rule(word, sourceOf(""), "", { verdict: "loan" });
}

export const reject = (word) => rule(word, null);

export function takeAlternative(word) {
  if (word.alternative) return rule(word, word.alternative);
  say("This word has no alternative.");
  return false;
}

export function clear(word) {
  if (word.review.verdict) change(word, { ruling: null, verdict: "" });
  return false;
}

/** Take back the last change, and give the word that it was about. */
export function undo() {
  const [word, before] = earlier.pop() ?? [];
  say(!word && "There is nothing to undo.");
  if (word) review(word, before);
  return word;
}
