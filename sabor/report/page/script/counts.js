// Loans counted by donor, under the filters and with the verdicts as they stand.
import { alphabetically } from "./dom.js";
import { inScope, isSelected } from "./selection.js";
import { data, isJudged, words } from "./words.js";

// Okabe and Ito's colours, which the colour-blind can tell apart, and two of Tol's.
const COLOURS = ["#d9822b", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#e3d231", "#882255", "#6b5bb5"];
const OTHERS = { name: "Other donors", colour: "#7d7d7d" };
const UNKNOWN = "#bdbdbd";

/** A language that was not judged, such as a donor in the list, is in no count. */
export function unjudgedLanguages() {
  const unjudged = new Set(data.unjudged);
  for (const word of words) if (word.donor) unjudged.delete(word.language);
  return unjudged;
}

export function countedWords(some = inScope()) {
  const unjudged = unjudgedLanguages();
  return some.filter((word) => isJudged(word) && !unjudged.has(word.language));
}

/** [donor, number of loans], the largest first and the unknown donor last. */
export function byDonor(loans) {
  const counts = [...Map.groupBy(loans, (word) => word.donor)].map(([donor, some]) => [donor, some.length]);
  const isUnknown = (donor) => donor === data.unknownDonor;
  return counts.sort(([a, m], [b, n]) => isUnknown(a) - isUnknown(b) || n - m || alphabetically(a, b));
}

export const selectedLoans = (some) => some.filter((word) => word.donor && isSelected(word));

/** A tally for each language, field or other group, the highest share of loans first. */
export function tallies(some, key) {
  const order = byDonor(selectedLoans(some)).map(([donor]) => donor);
  const found = [...Map.groupBy(some, key)].map(([name, group]) => {
    const loans = selectedLoans(group);
    const donors = byDonor(loans).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    return { name, words: group.length, loans: loans.length, share: loans.length / group.length, donors };
  });
  return found.sort((a, b) => b.share - a.share || alphabetically(a.name, b.name));
}

/** Colours for the donors of these loans. The list's main donors keep theirs under any filter. */
export function palette(loans) {
  const donors = byDonor(loans);
  // A method that names no donors has nothing to tell apart.
  if (!words.some((word) => word.source?.language)) return { colourOf: () => COLOURS[0], legend: [] };
  const named = donors.map(([donor]) => donor).filter((donor) => donor !== data.unknownDonor).slice(0, COLOURS.length);
  const overall = byDonor(words.filter((word) => word.donor)).map(([donor]) => donor);
  const colours = new Map(named.map((donor) => [donor, COLOURS[overall.indexOf(donor)]]));
  for (const donor of named) {
    colours.set(donor, colours.get(donor) ?? COLOURS.find((colour) => ![...colours.values()].includes(colour)));
  }
  colours.set(data.unknownDonor, UNKNOWN);

  const entries = donors.filter(([donor]) => colours.has(donor));
  const legend = entries.map(([donor, number]) => ({ name: donor, donor, number, colour: colours.get(donor) }));
  const rest = loans.filter((word) => !colours.has(word.donor)).length;
  if (rest) legend.push({ ...OTHERS, number: rest });
  return { colourOf: (donor) => colours.get(donor) ?? OTHERS.colour, legend };
}
