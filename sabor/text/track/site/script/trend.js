// Uses per million words: over time as a bar chart, and by outlet.
import { choose } from "./address.js";
import { chosen, data, ofOutlet, outletNames, perMillion, sum } from "./data.js";
import { h, row, table } from "./dom.js";
import { counted, decimal, showBar, showPeriod, whole } from "./wording.js";

const MOST_STEPS = 4; // of the scale
const MOST_DATES = 5; // under the bars
const THIN = 5; // a bar is pale if the median one has this many times its words

function perBar(series) {
  const sums = data.bars.map(() => 0);
  for (const [bar, , count] of series) if (bar >= 0) sums[bar] += count;
  return sums;
}

function roundStep(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / MOST_STEPS));
  return [1, 2, 5, 10].map((n) => n * power).find((step) => step * MOST_STEPS >= highest);
}

function chart(uses, volume, chosenBar) {
  const toggle = (i) => choose("period", i === chosenBar ? null : data.bars[i]);
  const rates = uses.map((count, i) => perMillion(count, volume[i]));
  // A rate from a handful of articles says little, and must not set the scale.
  const read = volume.filter(Boolean).sort((a, b) => a - b);
  const median = read[Math.floor(read.length / 2)];
  const thin = volume.map((n) => n > 0 && n < median / THIN);
  const highest = Math.max(...rates.filter((_, i) => !thin[i])) || Math.max(...rates) || 1;
  const step = roundStep(highest);
  const steps = Math.ceil(highest / step);
  const rules = Array.from({ length: steps + 1 }, (_, i) => (
    h("div.rule", { style: { bottom: `${(100 * i) / steps}%` } }, h("span", null, whole(i * step)))));

  // A date stands in the middle of its stretch of bars, unless it would jut out at the right.
  const every = Math.ceil(rates.length / MOST_DATES);
  const hasDate = (i) => i % every === Math.floor(every / 2) && i < rates.length - Math.floor(every / 4);
  const slots = rates.map((rate, i) => {
    const height = `${Math.min(100, (100 * rate) / (step * steps))}%`;
    const kind = volume[i] ? (thin[i] ? "thin" : "") : "unread";
    const slot = h(`div.slot.${kind}.${i === chosenBar ? "chosen" : ""}`,
      { onpointerenter: () => pick(i), onclick: () => toggle(i) }, h("div.bar", { style: { height } }));
    if (hasDate(i)) {
      slot.append(h(`span.tick.${Math.floor(i / every) % 2 ? "minor" : ""}`, null, showBar(data.bars[i])));
    }
    return slot;
  });

  const readout = h("p.readout", { ariaLive: "polite" });
  let picked = chosenBar ?? Math.max(0, volume.findLastIndex(Boolean));
  function pick(i) {
    slots[picked].classList.remove("picked");
    picked = Math.max(0, Math.min(slots.length - 1, i));
    slots[picked].classList.add("picked");
    const when = showPeriod(picked);
    readout.textContent = volume[picked]
      ? `${when}: ${decimal(rates[picked])} per million (${counted(uses[picked], "use")} in ${counted(volume[picked], "word")}${thin[picked] ? "; few words, so uncertain" : ""})`
      : `${when}: no articles were read`;
  }
  pick(picked);
  const bars = h("div.bars", {
    tabIndex: 0,
    role: "group",
    ariaLabel: "Bar chart; the arrow keys read out each bar, and Enter chooses it",
    onkeydown: ({ key }) => (key === "Enter" ? toggle(picked) : pick(picked + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0))),
  }, ...slots);
  const legend = ["Click a bar to choose its period.", volume.includes(0) && "Hatched: nothing was read.", thin.includes(true) && "Pale: few words were read."];
  return [h("div.chart", null, ...rules, bars), readout, h("small.quiet", null, legend.filter(Boolean).join(" "))];
}

export function trend(series, { outlet, bar }) {
  const menu = h("select", { ariaLabel: "Outlet", onchange: () => choose("outlet", outletNames.get(Number(menu.value))) },
    new Option("All outlets", 0), ...data.outlets.map(([id, name]) => new Option(name, id, false, id === outlet)));
  const heading = h("div.heading", null, h("h2", null, `Uses per million words, by ${data.step}`), menu);
  const figure = chart(perBar(ofOutlet(series, outlet)), perBar(ofOutlet(data.volume, outlet)), bar);
  const reset = bar === null ? [] : [h("div", null, h("button.reset", { onclick: () => choose("period", null) }, "Show the whole time"))];
  return [h("section", null, heading, ...figure, ...reset), byOutlet(series, bar)];
}

function byOutlet(series, bar) {
  const outlets = data.outlets.map(([outlet, name]) => {
    const [uses, volume] = [series, data.volume].map((counts) => sum(chosen(counts, { outlet, bar })));
    return { name, uses, volume, rate: perMillion(uses, volume) };
  }).filter(({ volume }) => volume).sort((a, b) => b.rate - a.rate);
  const columns = { Outlet: "", Uses: "number", "Per million": "number" };
  const rows = outlets.map(({ name, uses, rate }) => {
    const share = h("div.share", { style: { width: `${(100 * rate) / (outlets[0].rate || 1)}%` } });
    return row(columns, [h("div", null, name, share), whole(uses), decimal(rate)]);
  });
  return h("section.outlets", null, h("h2", null, "By outlet"), h("p.quiet", null, showPeriod(bar)),
    h("div.scroll", null, table(columns, h("tbody", null, ...rows))));
}
