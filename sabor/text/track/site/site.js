"use strict";
// Text from the feeds only ever becomes text nodes; the page's policy allows no other script.
const data = JSON.parse(document.getElementById("data").textContent);
const [home, view, search] = ["home", "view", "search"].map((id) => document.getElementById(id));
const PAGE = 100;
const EXAMPLES = 50;
const MOST_TOGETHER = 200; // words on one page; each may need a data file of its own
const siteTitle = document.title;

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("’", "'").replace(/[\s-]+/g, "");
let usesSoFar = 0;
const words = data.words.map(([word, language, uses, articles, first, last], place) => {
  usesSoFar += uses;
  return { word, language, uses, articles, first, last, place, start: usesSoFar - uses, folded: fold(word) };
});
const outletNames = new Map(data.outlets);
const whole = (n) => n.toLocaleString("en");
const decimal = (n) => n.toLocaleString("en", n && n < 1
  ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const counted = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
const perMillion = (uses, volume) => (volume ? (uses * 1e6) / volume : 0);
const sum = (series) => series.reduce((total, row) => total + row[2], 0);
const ofOutlet = (series, outlet) => (outlet ? series.filter((row) => row[1] === outlet) : series);
const ofBar = (series, bar) => (bar === null ? series : series.filter((row) => row[0] === bar));
const chosen = (series, { outlet, bar }) => ofBar(ofOutlet(series, outlet), bar);
const allVolume = sum(data.volume);
const dateFormat = (parts) => new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
const DAY = dateFormat({ day: "numeric", month: "short", year: "numeric" });
const MONTH = dateFormat({ month: "short", year: "numeric" });
const showDay = (day) => DAY.format(new Date(day));
const showBar = (day) => (data.step === "month" ? MONTH : DAY).format(new Date(day));
const showPeriod = (bar) => (bar === null ? `${showDay(data.first)} to ${showDay(data.last)}`
  : (data.step === "week" ? "Week of " : "") + showBar(data.bars[bar]));
const showChoice = ({ outlet, bar }) => `${showPeriod(bar)} · ${outletNames.get(outlet) ?? "all outlets"}`;

// The chosen outlet and period live in the address, so that a link shows what its sender saw.

const address = () => new URLSearchParams(location.hash.slice(1));

function currentChoice() {
  const [name, day] = ["outlet", "period"].map((key) => address().get(key));
  const bar = day && day <= data.last ? data.bars.findLastIndex((start) => start <= day) : -1;
  return { outlet: data.outlets.find((outlet) => outlet[1] === name)?.[0] ?? 0, bar: bar < 0 ? null : bar };
}

function choose(key, value) {
  const asked = address();
  if (value) asked.set(key, value);
  else asked.delete(key);
  history.pushState(null, "", `#${asked}`); // setting an empty hash would scroll to the top
  route();
}

function h(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const { style, ...rest } = properties ?? {};
  Object.assign(element, rest);
  Object.assign(element.style, style);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children);
  return element;
}

function table(columns, body) {
  const heads = Object.entries(columns).map(([name, kind]) => h(`th.${kind}`, null, name));
  return h("table", null, h("thead", null, h("tr", null, ...heads)), body);
}

function row(columns, cells) {
  return h("tr", null, ...Object.values(columns).map((kind, i) => h(`td.${kind}`, null, cells[i])));
}

// Charts

function perBar(series) {
  const sums = data.bars.map(() => 0);
  for (const [bar, , count] of series) if (bar >= 0) sums[bar] += count;
  return sums;
}

function roundStep(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / 4));
  return [1, 2, 5, 10].map((n) => n * power).find((step) => step * 4 >= highest);
}

function chart(uses, volume, chosenBar) {
  const toggle = (i) => choose("period", i === chosenBar ? null : data.bars[i]);
  const rates = uses.map((count, i) => perMillion(count, volume[i]));
  // A rate from a handful of articles says little, and must not set the scale.
  const read = volume.filter(Boolean).sort((a, b) => a - b);
  const thin = volume.map((n) => n > 0 && n < read[read.length >> 1] / 5);
  const highest = Math.max(...rates.filter((_, i) => !thin[i])) || Math.max(...rates) || 1;
  const step = roundStep(highest);
  const steps = Math.ceil(highest / step);
  const rules = Array.from({ length: steps + 1 }, (_, i) => (
    h("div.rule", { style: { bottom: `${(100 * i) / steps}%` } }, h("span", null, whole(i * step)))));

  const every = Math.ceil(rates.length / 5);
  const slots = rates.map((rate, i) => {
    const height = `${Math.min(100, (100 * rate) / (step * steps))}%`;
    const kind = volume[i] ? (thin[i] ? "thin" : "") : "unread";
    const slot = h(`div.slot.${kind}.${i === chosenBar ? "chosen" : ""}`,
      { onpointerenter: () => pick(i), onclick: () => toggle(i) }, h("div.bar", { style: { height } }));
    if (i % every === every >> 1 && i < rates.length - (every >> 2)) {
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
  const key = ["Click a bar to choose its period.", volume.includes(0) && "Hatched: nothing was read.", thin.includes(true) && "Pale: few words were read."];
  return [h("div.chart", null, ...rules, bars), readout, h("small.quiet", null, key.filter(Boolean).join(" "))];
}

function trend(series, { outlet, bar }) {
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

// Views

const wordHash = (word) => `#${new URLSearchParams({ word })}`;

/** As `sabor track query` reads a word: `*` stands for any letters, and only case is ignored. */
function fitting(query) {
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

const fitOnePage = (found) => found.length > 0 && found.length <= MOST_TOGETHER;

function matches(query) {
  if (query.includes("*")) return fitting(query);
  const wanted = fold(query);
  const closeness = ({ folded }) => (folded === wanted) + folded.startsWith(wanted);
  return words.filter(({ folded }) => folded.includes(wanted)).sort((a, b) => closeness(b) - closeness(a));
}

function results(query) {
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
  const scope = h("p.quiet", null, showChoice({ outlet: 0, bar: null }), ...together);
  return [h("section", { id: "results" }, h("h2", null, heading), scope, table(columns, body), more)];
}

function example([id, day, outlet, before, text, after, title, url]) {
  const name = title || "article";
  const source = /^https?:\/\//.test(url) ? h("a", { href: url, rel: "noopener nofollow" }, name) : title;
  return h("li", null,
    h("p.quotation", { lang: data.language, dir: "auto" }, before, h("mark", null, text), after),
    h("p.quiet", null, `${showDay(day)} · ${outletNames.get(outlet)} · `, source, ` · entry ${id}`));
}

/** The chosen uses of some words, newest first, loaded one bar at a time. */
async function* usesOf(found, counts, choice) {
  const starts = found.map((w) => w.start);
  for (let bar = data.bars.length - 1; bar >= -1; bar--) {
    const wanted = choice.bar === null || choice.bar === bar;
    const parts = counts.map((series, i) => {
      const start = starts[i];
      starts[i] += sum(ofBar(series, bar));
      return wanted && chosen(series, { ...choice, bar }).length ? stored("uses", data.chunk, start, starts[i]) : [];
    });
    const uses = (await Promise.all(parts)).flat().filter((use) => !choice.outlet || use[2] === choice.outlet);
    yield* uses.sort((a, b) => b[1].localeCompare(a[1]) || b[0] - a[0]);
  }
}

async function contexts(uses, total, choice) {
  const [list, which] = [h("ul.examples"), h("p.quiet")];
  const more = h("button", { onclick: () => extend().catch(() => which.replaceChildren(NOT_LOADED)) }, "Show more");
  async function extend() {
    more.disabled = true;
    const end = Math.min(total, list.childElementCount + EXAMPLES);
    while (list.childElementCount < end) list.append(example((await uses.next()).value));
    const shown = end < total ? `The newest ${whole(end)} of ${whole(total)} uses` : total ? "Every use" : "No uses";
    which.textContent = `${shown} · ${showChoice(choice)}`;
    Object.assign(more, { hidden: end === total, disabled: false });
  }
  await extend();
  return h("section", { id: "contexts" }, h("h2", null, "In context"), which, list, more);
}

function origin(found) {
  if (found.length > 1) return found.flatMap(({ word }) => [", ", h("a", { href: wordHash(word), dir: "auto" }, word)]).slice(1);
  const [{ language, articles }] = found;
  return [language === "Other" ? "From another language, not identified" : `From ${language}`, ` · in ${counted(articles, "article")} in all`];
}

async function wordPage(name, found, choice) {
  const counts = (await Promise.all(found.map(({ place }) => stored("counts", data.shard, place, place + 1)))).flat();
  const series = counts.flat();
  const [uses, volume] = [series, data.volume].map((rows) => sum(chosen(rows, choice)));
  const figure = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));
  return [
    h("p.back", null, h("a", { href: "#" }, "← Overview")),
    h("h2.word", { tabIndex: -1 }, h("bdi", null, name)),
    h("p.quiet", null, ...origin(found), ` · first seen ${showDay(found.map((w) => w.first).sort()[0])}`),
    h("dl.figures", null, figure("uses", whole(uses)),
      figure(`per million words · ${showChoice(choice)}`, volume ? decimal(perMillion(uses, volume)) : "nothing read")),
    h("div.trend", null, ...trend(series, choice)),
    await contexts(usesOf(found, counts, choice), uses, choice),
  ];
}

// Data files

const NOT_LOADED = "The data could not be loaded. Reload the page.";
const [requested, received] = [new Map(), new Map()];
window.receive = (name, rows) => received.set(name, rows);

/** The rows from `start` up to `end` of a list that is kept in files of `size` rows. */
async function stored(kind, size, start, end) {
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

let shownWord = null;

async function route() {
  const [hash, asked, choice] = [location.hash, address(), currentChoice()];
  const word = asked.get("word");
  const exact = words.filter((w) => w.word === word);
  const found = exact.length || word === null ? exact : fitting(word);
  const name = fitOnePage(found) ? word : null;
  const query = asked.get("search") ?? word;
  let content = null;
  if (name !== null) {
    content = await wordPage(name, found, choice).catch(() => [h("section", null, NOT_LOADED)]);
    if (hash !== location.hash) return;
  } else if (query !== null) {
    content = results(query.trim());
  }
  const control = document.activeElement.matches("select") ? "select" : document.activeElement.matches(".bars, .reset") && ".bars";
  search.value = name === null ? query ?? "" : "";
  document.title = name === null ? siteTitle : `${name} · ${siteTitle}`;
  home.hidden = Boolean(content);
  view.hidden = !content;
  view.replaceChildren(...(content ?? []));
  if (!content) document.getElementById("overall").replaceChildren(...trend(data.uses, choice));
  if (name !== null && name !== shownWord) {
    scrollTo(0, 0);
    view.querySelector("h2.word")?.focus({ preventScroll: true });
  } else if (control) {
    (content ? view : home).querySelector(control)?.focus({ preventScroll: true });
  }
  shownWord = name;
}

search.addEventListener("input", () => {
  const hash = search.value ? `#${new URLSearchParams({ search: search.value })}` : "#";
  // One step of history for a search, not one for each letter.
  history[location.hash.startsWith("#search=") ? "replaceState" : "pushState"](null, "", hash);
  route();
});
search.addEventListener("keydown", (event) => {
  const [best] = event.key === "Enter" && !event.isComposing && search.value ? matches(search.value) : [];
  if (best) location.hash = wordHash(search.value.includes("*") ? search.value : best.word);
});
addEventListener("hashchange", route);
route();
