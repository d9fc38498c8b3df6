// The loans between languages, as bands from each donor on the left to each recipient on the right.
import { byDonor, countedWords, palette, selectedLoans } from "./counts.js";
import { alphabetically, count, counted, svg } from "./dom.js";
import { QUIET, box, label, round, shortened, showFigure, textWidth, toLoans } from "./figure.js";

const BANDS = 300; // pixels that all bands make together
const [NODE, SLOT, GAP] = [8, 14, 5];

/** Give each language its height and its top, spread so that both sides are equally long. */
function stack(sides, unit) {
  const slot = (node) => Math.max(node.loans * unit, SLOT);
  const length = (nodes) => nodes.reduce((total, node) => total + slot(node) + GAP, 0);
  const height = Math.max(...sides.map(length));
  for (const nodes of sides) {
    const gap = GAP + (height - length(nodes)) / nodes.length;
    let y = gap / 2;
    for (const node of nodes) {
      node.middle = y + slot(node) / 2;
      node.top = node.free = node.middle - (node.loans * unit) / 2;
      y += slot(node) + gap;
    }
  }
  return height;
}

function chart(loans, width) {
  const { colourOf } = palette(loans);
  const donors = byDonor(loans).map(([name, number]) => ({ name, loans: number }));
  const rank = new Map(donors.map(({ name }, at) => [name, at]));
  const recipients = [...Map.groupBy(loans, (word) => word.language)].map(([name, group]) => ({
    name,
    loans: group.length,
    from: new Map(byDonor(group)),
    main: rank.get(byDonor(group)[0][0]),
  }));
  // With the recipients in the order of their main donors, few bands cross.
  recipients.sort((a, b) => a.main - b.main || b.loans - a.loans || alphabetically(a.name, b.name));

  const unit = Math.min(BANDS, 60 * Math.max(donors.length, recipients.length)) / loans.length;
  const height = stack([donors, recipients], unit);
  const margin = (nodes) => Math.min(Math.max(...nodes.map((node) => textWidth(`${node.name} ${count(node.loans)}`))) + 8, 0.38 * width);
  const [left, right] = [margin(donors) + NODE, width - margin(recipients) - NODE];

  const bands = donors.flatMap((donor) =>
    recipients.filter((one) => one.from.has(donor.name)).map((recipient) => {
      const number = recipient.from.get(donor.name);
      const thickness = Math.max(number * unit, 0.8);
      const [from, to, half] = [donor.free, recipient.free, round((left + right) / 2)];
      donor.free += number * unit;
      recipient.free += number * unit;
      const curve = (y0, y1, x) => `C${half} ${round(y0)} ${half} ${round(y1)} ${round(x)} ${round(y1)}`;
      const d = `M${round(left)} ${round(from)}${curve(from, to, right)}v${round(thickness)}${curve(to + thickness, from + thickness, left)}Z`;
      const tip = `${donor.name} → ${recipient.name}: ${counted(number, "loan")}`;
      const band = svg("path", { d, class: "band", fill: colourOf(donor.name), "fill-opacity": 0.55 });
      return toLoans({ donor: donor.name, language: recipient.name }, tip, band, { tabindex: -1 });
    }),
  );
  const node = ({ name, loans: number, top, middle }, lends) => {
    const room = (lends ? left : width - right) - NODE - 7 - textWidth(` ${count(number)}`);
    const text = [`${shortened(name, room)} `, svg("tspan", QUIET, count(number))];
    return toLoans(lends ? { donor: name } : { language: name }, `${name} ${lends ? "lent" : "borrowed"} ${counted(number, "word")}`, [
      box(lends ? left - NODE : right, top, NODE, Math.max(number * unit, 1), lends ? { fill: colourOf(name) } : QUIET),
      label(lends ? left - NODE - 5 : right + NODE + 5, middle + 4.5, text, { "text-anchor": lends ? "end" : "start" }),
    ]);
  };
  return { height, parts: [bands, donors.map((one) => node(one, true)), recipients.map((one) => node(one, false))] };
}

export function drawNetwork() {
  const loans = selectedLoans(countedWords());
  if (!loans.length) return showFigure("network", "No loan matches.");
  const caption =
    "Donors are on the left and recipients on the right; a language that is both stands on both sides. " +
    "The width of a band shows the number of loans.";
  showFigure("network", caption, (width) => chart(loans, width));
}
