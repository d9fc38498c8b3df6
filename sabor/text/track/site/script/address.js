// The word, outlet and period live in the address, so that a link shows what its sender saw.
import { data } from "./data.js";

let redraw;

export const address = () => new URLSearchParams(location.hash.slice(1));
export const wordHash = (word) => `#${new URLSearchParams({ word })}`;

export function currentChoice() {
  const [name, day] = ["outlet", "period"].map((key) => address().get(key));
  const bar = day && day <= data.last ? data.bars.findLastIndex((start) => start <= day) : -1;
  return { outlet: data.outlets.find(([, known]) => known === name)?.[0] ?? 0, bar: bar < 0 ? null : bar };
}

export function choose(key, value) {
  const asked = address();
  if (value) asked.set(key, value);
  else asked.delete(key);
  history.pushState(null, "", `#${asked}`); // setting an empty hash would scroll to the top
  redraw();
}

export function follow(draw) {
  redraw = draw;
  addEventListener("hashchange", draw);
  draw();
}
