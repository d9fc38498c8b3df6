// Making elements and wording. The list's text enters the document as text nodes alone.

export const $ = (id) => document.getElementById(id);

function filledIn(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) made.setAttribute(name, value);
  }
  fill(made, children);
  return made;
}

/** Replace what an element holds. Children may be nested in lists, and false ones are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
}

export const element = (tag, attributes = {}, ...children) =>
  filledIn(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filledIn(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A disclosure whose content is made when it is first opened. */
export function disclosure(attributes, summary, content) {
  const details = element("details", attributes, element("summary", {}, summary));
  const complete = () => details.append(element("div", {}, content()));
  if (details.open) complete();
  else details.addEventListener("toggle", complete, { once: true });
  return details;
}

export function plainTable(attributes, headings, rows) {
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells) => element("tr", {}, cells.map((one) => element("td", {}, one))));
  return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
}

export const count = new Intl.NumberFormat("en").format;
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const alphabetically = new Intl.Collator().compare;
export const distinct = (names) => [...new Set(names)].filter(Boolean).sort(alphabetically);
/** `Spanish 12, Quechua 3`, from pairs of a name and a number. */
export const withCounts = (pairs) => pairs.map(([name, number]) => `${name}\u00a0${count(number)}`).join(", ");
export const sum = (numbers) => [...numbers].reduce((total, number) => total + number, 0);

/** Text as a search sees it: without case and accents. */
export const fold = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’ʼ]/g, "'").replace(/_/g, " ").toLowerCase();

/** Tell the user how something went, until the next thing happens. */
export function say(...message) {
  fill($("message"), message);
}

const DOWNLOAD_TIME = 60_000; // milliseconds; a browser does not say when it has read the file

export function download(name, type, ...pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: `${type};charset=utf-8` }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
