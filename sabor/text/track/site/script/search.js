// Finding words, and the list of those found.
import { wordHash } from "./address.js";
import { EVERYTHING, allVolume, perMillion, words } from "./data.js";
import { h, row, table } from "./dom.js";
import { counted, decimal, showChoice, showDay, whole } from "./wording.js";

const PAGE = 100; // words listed at a time
const MOST_TOGETHER = 200; // words on one page; each may need a data file of its own

/** Text as a search sees it: without case, accents, spaces and hyphens. */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("’", "'").replace(/[\s-]+/g, "");
for (const entry of words) entry.folded = fold(entry.word);

/** As `sabor track query` reads a word: `*` stands for any letters, and only case is ignored. */
export function fitting(query) {
  const pattern = query.toLowerCase().replaceAll("i\u0307", "i").normalize("NFC").replaceAll("’", "'").replace(/\s+/g, " ").trim();
  const [head, ...parts] = pattern.split("*");
  const tail = parts.pop();
  if (tail === undefined) return words.filter(({ word }) => word === head);
  return words.filter(({ word }) => {
    let at = word.startsWith(head) ? head.length : Infinity;
    for (const part of parts) at = word.includes(part, at) ? Math.max(at, word.indexOf(part, at) + part.length) : Infinity;
    return word.endsWith(tail) && at <= word.length - tail.length;
  });
}

export const fitOnePage = (found) => found.length > 0 && found.length <= MOST_TOGETHER;

export function matches(query) {
  if (query.includes("*")) return fitting(query);
  const wanted = fold(query);
  const closeness = ({ folded }) => (folded === wanted) + folded.startsWith(wanted);
  return words.filter(({ folded }) => folded.includes(wanted)).sort((a, b) => closeness(b) - closeness(a));
}

export function results(query) {
  const found = matches(query);
  if (!found.length) return [h("section", null, h("h2", null, `No borrowing matches “${query}”`))];
  const columns = { Word: "", From: "wide", Uses: "number", "Per million": "number", "First seen": "number.wide", "Last seen": "number.wide" };
  const body = h("tbody");
  const more = h("button", { onclick: extend }, "Show more");
  function extend() {
    body.append(...found.slice(body.rows.length, body.rows.length + PAGE).map((w) => row(columns, [
      h("a", { href: wordHash(w.word), dir: "auto" }, w.word), w.language, whole(w.uses),
      decimal(perMillion(w.uses, allVolume)), showDay(w.first), showDay(w.last)])));
    more.hidden = body.rows.length === found.length;
  }
  extend();
  const heading = counted(found.length, "word") + (query ? ` with “${query}”` : "");
  const together = query.includes("*") && fitOnePage(found) ? [" · ", h("a", { href: wordHash(query) }, "count them together")] : [];
  const scope = h("p.quiet", null, showChoice(EVERYTHING), ...together);
  return [h("section", { id: "results" }, h("h2", null, heading), scope, table(columns, body), more)];
}
