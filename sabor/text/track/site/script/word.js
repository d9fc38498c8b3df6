// The page of a word, or of several counted together: figures, trend and uses in context.
import { wordHash } from "./address.js";
import { NOT_LOADED, chosen, data, ofBar, outletNames, perMillion, stored, sum } from "./data.js";
import { h } from "./dom.js";
import { trend } from "./trend.js";
import { counted, decimal, showChoice, showDay, whole } from "./wording.js";

const EXAMPLES = 50; // uses shown at a time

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
    const uses = (await Promise.all(parts)).flat().filter(([, , outlet]) => !choice.outlet || outlet === choice.outlet);
    yield* uses.sort(([id, day], [otherId, otherDay]) => otherDay.localeCompare(day) || otherId - id);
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

export async function wordPage(name, found, choice) {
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
