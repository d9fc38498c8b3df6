"use strict";
// Text from the feeds only ever becomes text nodes; the page's policy allows no other script.
const data = JSON.parse(document.getElementById("data").textContent);
const [home, view, search] = ["home", "view", "search"].map((id) => document.getElementById(id));
const PAGE = 100;
const siteTitle = document.title;

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s-]+/g, "");
const words = data.words.map(([word, language, uses, articles, first, last], place) => (
  { word, language, uses, articles, first, last, place, folded: fold(word) }));
const whole = (n) => n.toLocaleString("en");
const decimal = (n) => n.toLocaleString("en", n && n < 1
  ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const counted = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
const perMillion = (uses, volume) => (volume ? (uses * 1e6) / volume : 0);
const sum = (series) => series.reduce((total, row) => total + row[2], 0);
const ofOutlet = (series, outlet) => (outlet ? series.filter((row) => row[1] === outlet) : series);
const allVolume = sum(data.volume);
const dateFormat = (parts) => new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
const DAY = dateFormat({ day: "numeric", month: "short", year: "numeric" });
const MONTH = dateFormat({ month: "short", year: "numeric" });
const showDay = (day) => DAY.format(new Date(day));
const showBar = (day) => (data.step === "month" ? MONTH : DAY).format(new Date(day));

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

function chart(uses, volume) {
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
    const slot = h(`div.slot.${kind}`, { onpointerenter: () => pick(i) }, h("div.bar", { style: { height } }));
    if (i % every === every >> 1 && i < rates.length - (every >> 2)) {
      slot.append(h(`span.tick.${Math.floor(i / every) % 2 ? "minor" : ""}`, null, showBar(data.bars[i])));
    }
    return slot;
  });

  const readout = h("p.readout", { ariaLive: "polite" });
  let picked = Math.max(0, volume.findLastIndex(Boolean));
  function pick(i) {
    slots[picked].classList.remove("picked");
    picked = Math.max(0, Math.min(slots.length - 1, i));
    slots[picked].classList.add("picked");
    const when = (data.step === "week" ? "Week of " : "") + showBar(data.bars[picked]);
    readout.textContent = volume[picked]
      ? `${when}: ${decimal(rates[picked])} per million (${counted(uses[picked], "use")} in ${counted(volume[picked], "word")}${thin[picked] ? "; few words, so uncertain" : ""})`
      : `${when}: no articles were read`;
  }
  pick(picked);
  const bars = h("div.bars", {
    tabIndex: 0,
    role: "group",
    ariaLabel: "Bar chart; the arrow keys read out each bar",
    onkeydown: (event) => pick(picked + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)),
  }, ...slots);
  const key = [volume.includes(0) && "Hatched: nothing was read.", thin.includes(true) && "Pale: few words were read."];
  return [h("div.chart", null, ...rules, bars), readout, h("small.quiet", null, key.filter(Boolean).join(" "))];
}

function trend(series) {
  const figure = h("div");
  const choice = h("select", { ariaLabel: "Outlet", onchange: draw },
    new Option("All outlets", 0), ...data.outlets.map(([id, name]) => new Option(name, id)));
  function draw() {
    const outlet = Number(choice.value);
    figure.replaceChildren(...chart(perBar(ofOutlet(series, outlet)), perBar(ofOutlet(data.volume, outlet))));
  }
  draw();
  const heading = h("div.heading", null, h("h2", null, `Uses per million words, by ${data.step}`), choice);
  return [h("section", null, heading, figure), byOutlet(series)];
}

function byOutlet(series) {
  const outlets = data.outlets.map(([id, name]) => {
    const uses = sum(ofOutlet(series, id));
    return { name, uses, rate: perMillion(uses, sum(ofOutlet(data.volume, id))) };
  }).sort((a, b) => b.rate - a.rate);
  const columns = { Outlet: "", Uses: "number", "Per million": "number" };
  const rows = outlets.map(({ name, uses, rate }) => {
    const share = h("div.share", { style: { width: `${(100 * rate) / (outlets[0].rate || 1)}%` } });
    return row(columns, [h("div", null, name, share), whole(uses), decimal(rate)]);
  });
  return h("section.outlets", null, h("h2", null, "By outlet"),
    h("div.scroll", null, table(columns, h("tbody", null, ...rows))));
}

// Views

const wordHash = (word) => `#${new URLSearchParams({ word })}`;

function matches(query) {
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
  return [h("section", { id: "results" }, h("h2", null, heading), table(columns, body), more)];
}

function example([id, day, outlet, before, text, after, title, url]) {
  const name = title || "article";
  const source = /^https?:\/\//.test(url) ? h("a", { href: url, rel: "noopener nofollow" }, name) : title;
  return h("li", null,
    h("p.quotation", { lang: data.language, dir: "auto" }, before, h("mark", null, text), after),
    h("p.quiet", null, `${showDay(day)} · ${outlet} · `, source, ` · entry ${id}`));
}

function wordPage(w, { uses, examples }) {
  const figure = (name, value) => h("div", null, h("dt", null, name), h("dd", null, value));
  const which = examples.length < w.uses ? `The newest ${examples.length} of ${whole(w.uses)} uses` : "Every use";
  return [
    h("p.back", null, h("a", { href: "#" }, "← Overview")),
    h("h2.word", { tabIndex: -1 }, h("bdi", null, w.word)),
    h("p.quiet", null, w.language === "Other" ? "From another language, not identified" : `From ${w.language}`),
    h("dl.figures", null, figure("uses", whole(w.uses)), figure("per million words", decimal(perMillion(w.uses, allVolume))),
      figure("articles", whole(w.articles)), figure("first seen", showDay(w.first))),
    h("div.trend", null, ...trend(uses)),
    h("section", null, h("h2", null, "In context"), h("p.quiet", null, which), h("ul.examples", null, ...examples.map(example))),
  ];
}

const shards = new Map();
window.receive = (number, shard) => shards.set(number, shard);

async function details({ place }) {
  const number = Math.floor(place / data.shard);
  if (!shards.has(number)) {
    await new Promise((done) => {
      document.head.append(h("script", { src: `${data.folder}/${number}.js`, onload: done, onerror: done }));
    });
  }
  return shards.get(number)?.[place % data.shard];
}

async function route() {
  const hash = location.hash;
  const asked = new URLSearchParams(hash.slice(1));
  const w = words.find(({ word }) => word === asked.get("word"));
  const query = asked.get("search") ?? asked.get("word");
  let content = null;
  if (w) {
    const found = await details(w);
    if (hash !== location.hash) return;
    content = found ? wordPage(w, found) : [h("section", null, "This word's data could not be loaded. Reload the page.")];
  } else if (query !== null) {
    content = results(query.trim());
  }
  search.value = w ? "" : query ?? "";
  document.title = w ? `${w.word} · ${siteTitle}` : siteTitle;
  home.hidden = Boolean(content);
  view.hidden = !content;
  view.replaceChildren(...(content ?? []));
  if (w) {
    scrollTo(0, 0);
    view.querySelector("h2.word")?.focus({ preventScroll: true });
  }
}

search.addEventListener("input", () => {
  const hash = search.value ? `#${new URLSearchParams({ search: search.value })}` : "#";
  // One step of history for a search, not one for each letter.
  history[location.hash.startsWith("#search=") ? "replaceState" : "pushState"](null, "", hash);
  route();
});
search.addEventListener("keydown", (event) => {
  const [best] = event.key === "Enter" && search.value ? matches(search.value) : [];
  if (best) location.hash = wordHash(best.word);
});
addEventListener("hashchange", route);
document.getElementById("overall").append(...trend(data.uses));
route();
