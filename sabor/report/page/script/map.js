// The recipients on a map, each a pie of its loans by donor.
import { countedWords, palette, selectedLoans, tallies } from "./counts.js";
import { count, counted, percent, sum, svg } from "./dom.js";
import { box, label, moved, round, shortened, showFigure, textWidth, toLoans, withLegend } from "./figure.js";
import { background, frameAround } from "./projection.js";
import { data } from "./words.js";

const NAME = 11; // font size
const CROWDED = 0.45; // the share of the map that marks may cover before their names are left out
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const { places = {}, land, credit } = data.geography ?? {};
const placeOf = (name) => Object.hasOwn(places, name) && places[name];

/** Give each mark, the largest first, the free spot that is nearest to its place. */
function separate(marks, { width, height }) {
  const placed = [];
  for (const one of marks.toSorted((a, b) => b.radius - a.radius)) {
    const isFree = (x, y) =>
      Math.abs(x - width / 2) <= (width - one.width) / 2 &&
      Math.abs(y + one.drop - height / 2) <= (height - one.height) / 2 &&
      placed.every(
        (other) =>
          Math.abs(x - other.x) >= (one.width + other.width) / 2 ||
          Math.abs(y + one.drop - other.y - other.drop) >= (one.height + other.height) / 2,
      );
    // A sunflower's spiral tries the spots around the place evenly, from the inside out.
    for (let step = 0, reach = 0; reach < width; reach = 2 * Math.sqrt(++step)) {
      const [x, y] = [one.home.x + reach * Math.cos(step * GOLDEN_ANGLE), one.home.y + reach * Math.sin(step * GOLDEN_ANGLE)];
      if (!isFree(x, y)) continue;
      Object.assign(one, { x, y });
      break;
    }
    placed.push(one);
  }
}

function pie({ tally, radius }, colourOf) {
  if (!tally.loans) return svg("circle", { r: radius, fill: "none", stroke: "currentColor" });
  const rim = (turn) => `${round(radius * Math.sin(2 * Math.PI * turn))} ${round(-radius * Math.cos(2 * Math.PI * turn))}`;
  const arc = (turn) => `A${round(radius)} ${round(radius)} 0 0 1 ${rim(turn)}`;
  let from = 0;
  return tally.donors.map(([donor, loans]) => {
    const share = loans / tally.loans;
    // In two halves, since one arc cannot make a whole circle.
    const d = `M${share < 1 ? "0 0L" : ""}${rim(from)}${arc(from + share / 2)}${arc(from + share)}Z`;
    from += share;
    const tip = `${tally.name}: ${counted(loans, "loan")} from ${donor}`;
    const slice = svg("path", { d, fill: colourOf(donor), stroke: "white", "stroke-width": 0.5 });
    return toLoans({ language: tally.name, donor }, tip, slice, { tabindex: -1 });
  });
}

function recipient(mark, colourOf) {
  const { tally, radius, text } = mark;
  const tip = `${tally.name}: ${count(tally.loans)} of ${counted(tally.words, "word")} are loans (${percent(tally.share)})`;
  const name = text ? label(0, radius + NAME + 1, text, { "text-anchor": "middle", "font-size": NAME }) : svg("circle", { r: radius + 2, "fill-opacity": 0 });
  return [toLoans({ language: tally.name }, tip, name), pie(mark, colourOf)];
}

function donorMark({ donor, text }, colourOf) {
  const name = label(0, 5 + NAME + 1, text, { "text-anchor": "middle", "font-size": NAME, "font-style": "italic" });
  return toLoans({ donor }, `Loans from ${donor}`, [box(-5, -5, 10, 10, { fill: colourOf(donor) }), name]);
}

/** A line from a mark that had to give way to the place where it belongs. */
function leader({ x, y, home, radius }) {
  if (Math.hypot(x - home.x, y - home.y) < radius) return null;
  return [
    svg("path", { d: `M${round(home.x)} ${round(home.y)}L${round(x)} ${round(y)}`, stroke: "currentColor", "stroke-opacity": 0.35 }),
    svg("circle", { cx: round(home.x), cy: round(home.y), r: 1.6, "fill-opacity": 0.6 }),
  ];
}

function chart(rows, donors, colourOf, width) {
  const frame = frameAround(rows.map((tally) => placeOf(tally.name)), width);
  const largest = Math.min(Math.sqrt((frame.width * frame.height) / rows.length) / 5, 26);
  const mark = (name, radius, text, more) => {
    const home = frame.point(placeOf(name));
    return { ...home, home, radius, text, ...more };
  };
  const short = (name) => shortened(name, 110, NAME);
  const marks = [
    ...rows.map((tally) => {
      const radius = Math.max(largest * Math.sqrt(tally.share / (rows[0].share || 1)), 3);
      return mark(tally.name, radius, short(tally.name), { tally });
    }),
    ...donors.map((donor) => mark(donor, 5, `${short(donor)} (donor)`, { donor })),
  ].filter(({ x, y }) => x >= 0 && x <= frame.width && y >= 0 && y <= frame.height);

  const measure = (one) => {
    one.drop = one.text ? (NAME + 3) / 2 : 0; // from the pie's centre to that of pie and name
    one.width = Math.max(2 * one.radius, textWidth(one.text, NAME)) + 4;
    one.height = 2 * (one.radius + one.drop) + 2;
    return one.width * one.height;
  };
  if (sum(marks.map(measure)) > CROWDED * frame.width * frame.height) {
    for (const one of marks) measure(Object.assign(one, { text: "" }));
  }
  separate(marks, frame);
  const drawn = marks.map((one) => moved(one.x, one.y, (one.tally ? recipient : donorMark)(one, colourOf)));
  return { height: frame.height, parts: [background(frame, land), marks.map(leader), drawn] };
}

export function drawMap() {
  const some = countedWords();
  const all = tallies(some, (word) => word.language);
  const rows = all.filter((tally) => placeOf(tally.name));
  if (!rows.length) return showFigure("map", all.length ? "No place is known for these languages." : "No word matches.");
  const { colourOf, legend } = palette(selectedLoans(some.filter((word) => placeOf(word.language))));
  const donors = legend.map(({ donor }) => donor).filter((donor) => placeOf(donor) && !rows.some(({ name }) => name === donor));
  const missing = all.filter((tally) => !placeOf(tally.name)).map(({ name }) => name).join(", ");
  const caption = [
    `A pie's area shows the share of a language's words that are loans; the largest is ${percent(rows[0].share)}.`,
    "A pie that had to give way has a line to its place.",
    missing && `No place is known for ${missing}.`,
    credit,
  ];
  showFigure("map", caption.filter(Boolean).join(" "), (width) => withLegend(legend, width, chart(rows, donors, colourOf, width)));
}
