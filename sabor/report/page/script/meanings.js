// One meaning across all languages, with the words that borrowing ties together side by side.
import { link, state } from "./address.js";
import { alignmentCell, badge, linkToWord, sourceWord } from "./cells.js";
import { byDonor, countedWords, selectedLoans } from "./counts.js";
import { $, alphabetically, count, counted, element, fill, plainTable, withCounts } from "./dom.js";
import { inScope, isSelected } from "./selection.js";
import { cell, isOverruled, route } from "./words.js";

const MOST_LISTED = 200;
const languagesOf = (some) => new Set(some.map((word) => word.language)).size;
const sourceKey = ({ source }) => source?.form && JSON.stringify([source.language, source.form]);

/** The program's loan sets, in which a word whose source the reviewer changed follows that source. */
function loanSets(some) {
  const given = (word) => !isOverruled(word) && cell(word, "LOAN_SET");
  const bySource = new Map(some.filter((word) => given(word) && sourceKey(word)).map((word) => [sourceKey(word), given(word)]));
  const own = (word) => given(word) || bySource.get(sourceKey(word)) || sourceKey(word) || (word.donor && `from ${word.donor}`);
  // A donor's own word, where the list has it, stands with its loans.
  const lent = new Map(some.filter((word) => !isOverruled(word)).map((word) => [cell(word, "SOURCE_ID"), own(word)]));
  return Map.groupBy(some, (word) => own(word) || lent.get(word.id) || "");
}

function title(set) {
  const loans = set.filter((word) => word.source?.language);
  const sources = [...Map.groupBy(loans, (word) => sourceKey(word) || word.donor).values()];
  if (!sources.length) return set.some((word) => word.donor) ? "Source unknown" : "Shared words";
  return sources.map((same) => same.find(route) ?? same[0]).map((word, at) => [
    at ? "; " : "From ",
    word.donor,
    word.source.form && [" ", sourceWord(word.source)],
    route(word) && ` < ${route(word)}`,
  ]);
}

function member(word, _, set) {
  const isSource = !word.donor && set.some((loan) => cell(loan, "SOURCE_ID") === word.id && !isOverruled(loan));
  const role = isSource ? element("span", { class: "finding" }, "the source") : badge(word);
  const spelling = element("a", { href: linkToWord(word) }, element("bdi", { class: "form" }, word.spelling));
  return element("li", {}, element("span", {}, word.language), spelling, role, word.donor && alignmentCell(word));
}

const card = (heading, some, kind) =>
  element(
    "section",
    { class: kind },
    element("h3", {}, heading),
    element("ul", {}, some.toSorted((a, b) => alphabetically(a.language, b.language)).map(member)),
  );

function oneMeaning() {
  const some = inScope().filter((word) => !word.skipped);
  if (!some.length) return element("section", {}, "No word matches.");
  const sets = [...loanSets(some)].map(([key, set]) => [key, set, set.filter(isSelected)]).filter(([, , shown]) => shown.length);
  const rest = sets.find(([key]) => !key)?.[2];
  const loans = some.filter((word) => word.donor);
  return [
    element("h2", {}, `‘${state.meaning}’`),
    element(
      "p",
      {},
      `${counted(some.length, "word")} in ${counted(languagesOf(some), "language")}, with a loan in ${count(languagesOf(loans))}. `,
      element("a", { href: link({ meaning: "" }) }, "All meanings"),
    ),
    element(
      "div",
      { class: "loan-sets" },
      sets.filter(([key]) => key).sort((a, b) => b[1].length - a[1].length).map(([, set, shown]) => card(title(set), shown, "loan-set")),
      rest && card("In no loan set", rest, "other-words"),
    ),
  ];
}

function allMeanings() {
  const concept = (word) => cell(word, "CONCEPTICON_ID") || `‘${word.meaning}`;
  const groups = [...Map.groupBy(countedWords().filter((word) => word.meaning), concept).values()]
    .map((group) => ({ group, meaning: group[0].meaning, loans: selectedLoans(group) }))
    .filter(({ loans }) => loans.length)
    .sort((a, b) => languagesOf(b.loans) - languagesOf(a.loans) || alphabetically(a.meaning, b.meaning));
  const rows = groups.slice(0, MOST_LISTED).map(({ group, meaning, loans }) => [
    element("a", { href: link({ meaning }) }, meaning),
    `${count(languagesOf(loans))} of ${count(languagesOf(group))}`,
    withCounts(byDonor(loans)),
  ]);
  const more = groups.length > rows.length ? ` These are the first ${MOST_LISTED} of ${count(groups.length)}; search for any other.` : "";
  return element(
    "section",
    {},
    element("h2", {}, "The meanings that are borrowed most"),
    element("p", { class: "quiet" }, rows.length ? `Choose one to see its words in all languages.${more}` : "No loan matches."),
    rows.length > 0 && plainTable({ class: "listing" }, ["Meaning", "Languages with a loan", "Loans by donor"], rows),
  );
}

export function drawMeanings() {
  fill($("view-meanings"), state.meaning ? oneMeaning() : allMeanings());
}
