// What the page holds, and the data files that it loads as it needs them. content.py writes both.
import { h } from "./dom.js";

export const data = JSON.parse(document.getElementById("data").textContent);
export const outletNames = new Map(data.outlets);

// A word's `place` is its row in the files of counts, and `start` its first row in those of uses.
let usesSoFar = 0;
export const words = data.words.map(([word, language, uses, articles, first, last], place) => {
  usesSoFar += uses;
  return { word, language, uses, articles, first, last, place, start: usesSoFar - uses };
});

// A series is a list of [bar, outlet, count], and bar -1 is the time before the chart begins.
// A choice is { outlet, bar }; EVERYTHING chooses neither.

export const EVERYTHING = { outlet: 0, bar: null };
export const sum = (series) => series.reduce((total, [, , count]) => total + count, 0);
export const ofOutlet = (series, wanted) => (wanted ? series.filter(([, outlet]) => outlet === wanted) : series);
export const ofBar = (series, wanted) => (wanted === null ? series : series.filter(([bar]) => bar === wanted));
export const chosen = (series, { outlet, bar }) => ofBar(ofOutlet(series, outlet), bar);
export const allVolume = sum(data.volume);
export const perMillion = (uses, volume) => (volume ? (uses * 1e6) / volume : 0);

// Data files

export const NOT_LOADED = "The data could not be loaded. Reload the page.";
const [requested, received] = [new Map(), new Map()];
window.receive = (name, rows) => received.set(name, rows);

/** The rows from `start` up to `end` of a list that is kept in files of `size` rows. */
export async function stored(kind, size, start, end) {
  const first = Math.floor(start / size);
  const names = Array.from({ length: Math.ceil(end / size) - first }, (_, i) => `${kind}-${first + i}`);
  for (const name of names.filter((name) => !requested.has(name))) {
    requested.set(name, new Promise((onload, onerror) => {
      document.head.append(h("script", { src: `${data.folder}/${name}.js`, onload, onerror }));
    }));
  }
  await Promise.all(names.map((name) => requested.get(name)));
  return names.flatMap((name) => received.get(name)).slice(start - first * size, end - first * size);
}
