// What all charts share. A chart is a function from a width to { height, parts }, so that the same
// one fits the screen and makes a file. It is styled by attributes, which every editor reads.
import { linkToLoans, state } from "./address.js";
import { $, count, download, fill, svg } from "./dom.js";
import { fileName, filterNames } from "./selection.js";

const FONT = "Helvetica, Arial, sans-serif";
const SIZE = 13;
const LINE = 20;
const SAVED_WIDTH = 760;
const MARGIN = 12;
const ruler = document.createElement("canvas").getContext("2d");

export const round = (number) => Math.round(number * 10) / 10;
export const QUIET = { "fill-opacity": 0.72 };

export function textWidth(text, size = SIZE) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

export function shortened(text, width, size = SIZE) {
  if (textWidth(text, size) <= width) return text;
  const letters = [...text].slice(0, 100);
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size) > width) letters.pop();
  return `${letters.join("")}…`;
}

export const label = (x, y, text, attributes = {}) => svg("text", { x: round(x), y: round(y), ...attributes }, text);
export const box = (x, y, width, height, attributes) =>
  svg("rect", { x: round(x), y: round(y), width: round(width), height: round(height), ...attributes });
export const moved = (x, y, ...parts) => svg("g", { transform: `translate(${round(x)} ${round(y)})` }, parts);

/** A part of a chart that leads to its loans, with a tip that says what it is. */
export function toLoans(filters, tip, parts, attributes = {}) {
  return svg("a", { href: linkToLoans(filters), "aria-label": tip, ...attributes }, svg("title", {}, tip), parts);
}

/** A chart below its legend, whose entries have a name and a colour, and may have a number. */
export function withLegend(entries, width, chart) {
  let [x, y] = [0, 0];
  const legend = entries.map(({ name, donor, number, colour }) => {
    const text = number === undefined ? name : `${shortened(name, width - 70)} ${count(number)}`;
    const length = textWidth(text) + 32;
    if (x && x + length - 16 > width) [x, y] = [0, y + LINE];
    const entry = [box(x, y + 3, 11, 11, { fill: colour }), label(x + 16, y + 13, text)];
    x += length;
    return donor ? toLoans({ donor }, `${text} loans`, entry) : entry;
  });
  const top = entries.length ? y + LINE + 8 : 0;
  return { height: top + chart.height, parts: [legend, moved(0, top, chart.parts)] };
}

function picture(width, { height, parts }, attributes) {
  const frame = { width, height: Math.ceil(height), viewBox: `0 0 ${width} ${Math.ceil(height)}` };
  return svg("svg", { ...frame, "font-family": FONT, "font-size": SIZE, ...attributes }, parts);
}

function wrapped(text, width, size) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    if (lines.length && textWidth(`${lines.at(-1)} ${word}`, size) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** The chart on white, with its title, its filters and its caption, and without links. */
function saveFigure(name, title, caption, draw) {
  const width = SAVED_WIDTH - 2 * MARGIN;
  const chart = draw(width);
  // That a chart shows loans goes without saying.
  const filters = filterNames((name) => name !== "show" || state.show !== "loans");
  const heading = wrapped([title, filters.join(", ")].filter(Boolean).join(": "), width - 60, 15);
  const notes = wrapped(caption, width, 11);
  const top = heading.length * LINE + 8;
  const height = top + chart.height + 8 + 15 * notes.length + 2 * MARGIN;
  const content = moved(
    MARGIN,
    MARGIN,
    heading.map((line, at) => label(0, 14 + at * LINE, line, { "font-size": 15, "font-weight": "bold" })),
    moved(0, top, chart.parts),
    notes.map((line, at) => label(0, top + chart.height + 19 + 15 * at, line, { "font-size": 11, ...QUIET })),
  );
  const parts = [box(0, 0, SAVED_WIDTH, height, { fill: "white" }), content];
  const file = picture(SAVED_WIDTH, { height, parts }, { color: "black" });
  for (const link of file.querySelectorAll("a")) link.replaceWith(svg("g", {}, [...link.childNodes]));
  // XML has no way to write control characters.
  const text = new XMLSerializer().serializeToString(file).replace(/[\0-\x1f]/g, " ");
  download(fileName(name, filters, "svg"), "image/svg+xml", text);
}

/** Draw a chart in the section with this id. Without `draw`, only the caption is shown. */
export function showFigure(id, caption, draw) {
  const [title, button, frame, note] = ["h2", ".save-figure", ".figure", ".caption"].map((part) => $(id).querySelector(part));
  const width = Math.floor(frame.clientWidth);
  fill(frame, draw && picture(width, draw(width), { fill: "currentColor", role: "group", "aria-label": title.textContent }));
  note.textContent = caption;
  button.hidden = !draw;
  button.onclick = () => saveFigure(id, title.textContent, caption, draw);
}
