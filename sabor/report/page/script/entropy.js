// How the entropy differences of `monolingual` are distributed in each language.
import { alphabetically, count, svg } from "./dom.js";
import { QUIET, label, moved, round, shortened, showFigure, withLegend } from "./figure.js";
import { isSelected } from "./selection.js";
import { filled, numberIn } from "./words.js";

const COLUMN = "ENTROPY_DIFFERENCE";
const MOST_BINS = 48;
const TAIL = 0.005; // this share of the words at each end goes into the outermost bin
const [PANEL, PLOT, LEFT] = [150, 100, 38];
const KINDS = [
  { name: "Not counted as loans", colour: "#6b8aa6", has: (word) => !word.donor },
  { name: "Counted as loans", colour: "#d9822b", has: (word) => word.donor },
];
const CAPTION =
  "The number of words by their entropy difference: how much better a model of the language's loans " +
  "predicts a word's sounds than a model of its inherited words does, in bits a sound. " +
  "The further right, the more foreign the word sounds.";

export const hasEntropy = filled(COLUMN);
const valueOf = (word) => numberIn(word, COLUMN);

/** One axis for all languages. Bin i starts at (first + i) * step, so that zero is an edge. */
function axisFor(some) {
  const values = Float64Array.from(some, valueOf).sort();
  const cut = Math.floor(values.length * TAIL);
  const [low, high] = [Math.min(values[cut], 0), Math.max(values.at(-1 - cut), 0)];
  const least = (high - low) / MOST_BINS || 1;
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(least))).find((one) => one >= least);
  const first = Math.floor(low / step);
  return { step, first, bins: Math.floor(high / step) - first + 1 };
}

function histogram(language, some, { step, first, bins }, width) {
  const counts = KINDS.map(({ has }) => {
    const heights = Array(bins).fill(0);
    for (const word of some.filter(has)) heights[Math.min(Math.max(Math.floor(valueOf(word) / step) - first, 0), bins - 1)]++;
    return heights;
  });
  const [tallest, unit] = [Math.max(...counts.flat()), width / bins];
  const outline = (heights) => heights.map((n, at) => `V${round(PLOT * (1 - n / tallest))}H${round((at + 1) * unit)}`).join("");
  const ticks = Array.from({ length: bins + 1 }, (_, at) => first + at).filter((edge) => edge % (bins > 30 ? 10 : 5) === 0);
  const line = { fill: "none", stroke: "currentColor", "stroke-width": 0.6 };
  const small = { "font-size": 11, ...QUIET };
  return [
    label(0, -8, shortened(language, width), { "font-weight": "bold" }),
    counts.map((heights, kind) => svg("path", { d: `M0 ${PLOT}${outline(heights)}V${PLOT}Z`, fill: KINDS[kind].colour, "fill-opacity": 0.7 })),
    svg("path", { d: `M0 0V${PLOT}H${width}`, ...line }),
    svg("path", { d: `M${round(-first * unit)} 0V${PLOT}`, "stroke-dasharray": "3 3", ...line }),
    label(-5, 8, count(tallest), { "text-anchor": "end", ...small }),
    ticks.map((edge) => label((edge - first) * unit, PLOT + 14, String(+(edge * step).toPrecision(3)), { "text-anchor": "middle", ...small })),
  ];
}

export function drawEntropy(among) {
  const some = among.filter((word) => Number.isFinite(valueOf(word)) && isSelected(word));
  if (!some.length) return showFigure("entropy", "No word matches.");
  const axis = axisFor(some);
  const languages = [...Map.groupBy(some, (word) => word.language)].sort(([a], [b]) => alphabetically(a, b));
  showFigure("entropy", CAPTION, (width) => {
    const across = Math.max(1, Math.min(Math.floor(width / 280), languages.length));
    const each = Math.min(width / across, 560);
    const parts = languages.map(([language, group], at) =>
      moved((at % across) * each + LEFT, Math.floor(at / across) * PANEL + 22, histogram(language, group, axis, each - LEFT - 14)),
    );
    return withLegend(KINDS, width, { height: Math.ceil(languages.length / across) * PANEL, parts });
  });
}
