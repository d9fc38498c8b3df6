// The shares of loans by language and by semantic field.
import { countedWords, palette, selectedLoans, tallies, unjudgedLanguages } from "./counts.js";
import { $, count, counted, fill, percent, plainTable, withCounts } from "./dom.js";
import { drawEntropy, hasEntropy } from "./entropy.js";
import { QUIET, box, label, shortened, showFigure, textWidth, toLoans, withLegend } from "./figure.js";
import { words } from "./words.js";

const ROW = 20;
const END = { "text-anchor": "end" };

const nameOf = (tally) => tally.name || "(no name)";
const outOf = (tally) => `${count(tally.loans)} of ${count(tally.words)}`;

function bars(rows, filter, colourOf, width) {
  const widest = (texts) => Math.max(...texts.map((text) => textWidth(text)));
  const left = Math.min(widest(rows.map(nameOf)), 0.36 * width) + 8;
  const right = width - widest(rows.map(outOf)) - 10;
  const room = right - 48 - left;
  // A bar alone has nothing to be compared with but the whole.
  const longest = rows.length === 1 ? 1 : rows[0].share || 1;
  const parts = rows.map((tally, at) => {
    const y = at * ROW;
    let x = left;
    const pieces = tally.donors.map(([donor, loans]) => {
      const length = (room * loans) / tally.words / longest;
      const piece = box(x, y + 3, length, 13, { fill: colourOf(donor) });
      x += length;
      return toLoans({ [filter]: tally.name, donor }, `${donor}: ${counted(loans, "loan")}`, piece, { tabindex: -1 });
    });
    return [
      box(0, y, width, ROW, { "fill-opacity": at % 2 ? 0.035 : 0 }),
      rows.length === 1 && box(left, y + 3, room, 13, { "fill-opacity": 0.1 }),
      toLoans(
        { [filter]: tally.name },
        `${nameOf(tally)}: ${outOf(tally)} words are loans`,
        label(0, y + 14, shortened(nameOf(tally), left - 7)),
      ),
      pieces,
      label(right, y + 14, percent(tally.share), END),
      label(width, y + 14, outOf(tally), { ...END, ...QUIET }),
    ];
  });
  return { height: rows.length * ROW, parts };
}

function showBars(id, filter, some, note) {
  const rows = tallies(some, (word) => word[filter]);
  const { colourOf, legend } = palette(selectedLoans(some));
  const draw = (width) => withLegend(legend, width, bars(rows, filter, colourOf, width));
  showFigure(id, rows.length ? note : "No word matches.", rows.length > 0 && draw);
  return rows;
}

export function drawOverview() {
  const some = countedWords();
  const withField = some.filter((word) => word.field);
  $("fields").hidden = !words.some((word) => word.field);
  $("entropy").hidden = !hasEntropy;

  const unjudged = [...unjudgedLanguages()].join(", ");
  const shares = "The share of the words that are loans.";
  const rows = showBars("languages", "language", some, `${shares}${unjudged && ` Not judged, and left out: ${unjudged}.`}`);
  fill($("counts").lastChild, plainTable({}, ["Language", "Loans"], rows.map((tally) => [nameOf(tally), withCounts(tally.donors) || "–"])));

  const without = some.length - withField.length;
  const leftOut = without ? ` Left out, with no link to Concepticon: ${counted(without, "word")}.` : "";
  if (!$("fields").hidden) showBars("fields", "field", withField, shares + leftOut);
  if (hasEntropy) drawEntropy(some);
}
