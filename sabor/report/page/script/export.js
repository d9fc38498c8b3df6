// Taking the selected words away: all of them, and not only the page that is shown.
import { measureText } from "./cells.js";
import { $, counted, download, element, plainTable, say } from "./dom.js";
import { reviewedTable } from "./saving.js";
import { fileName, filterNames } from "./selection.js";
import { table } from "./table.js";
import { finding, measure, route } from "./words.js";

/** An apostrophe keeps a spreadsheet from running the cell as a formula; sabor takes it off again. */
const guarded = (text) => (/^'*[=+\-@\t\r]/.test(text) && !/^-\d+\.\d+$/.test(text) ? `'${text}` : text);
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const csvCell = (text) => (/[",\n\r]/.test(text) ? quoted(guarded(text)) : guarded(text));

/** On pasting, a spreadsheet takes an opening quotation mark for its own: `"=1+1"` would run. */
function pastedCell(text) {
  const oneLine = guarded(text.replace(/\s+/g, " "));
  return oneLine.startsWith('"') ? quoted(oneLine) : oneLine;
}

function downloadRows() {
  const { columns, rows } = reviewedTable(table.shown);
  const lines = [columns, ...rows].map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  // Excel takes a file for UTF-8 only if it begins with this mark.
  download(fileName("words", filterNames(), "csv"), "text/csv", "\ufeff", lines.join(""));
}

const FOR_A_PAPER = {
  Language: (word) => word.language,
  Meaning: (word) => word.meaning,
  Word: (word) => word.spelling,
  Finding: finding,
  [measure === "SCORE" ? "Score" : "Probability"]: measureText,
  Donor: (word) => word.source?.language,
  "Source word": (word) => word.source?.form,
  Romanised: (word) => word.source?.romanised,
  "Source's meaning": (word) => word.source?.concept,
  "Earlier source": route,
  Verdict: (word) => word.review.verdict,
  Note: (word) => word.review.note,
};

async function copyRows() {
  const headings = Object.keys(FOR_A_PAPER).filter((heading) => table.shown.some(FOR_A_PAPER[heading]));
  const rows = table.shown.map((word) => headings.map((heading) => FOR_A_PAPER[heading](word) ?? ""));
  const caption = [document.title, filterNames().join(", ")].filter(Boolean).join(": ");

  const rich = plainTable({}, headings, rows);
  rich.prepend(element("caption", {}, caption));
  for (const cell of rich.querySelectorAll("td")) {
    // These tell Excel and LibreOffice that a cell is text, and no formula or date.
    cell.setAttribute("style", 'mso-number-format:"\\@"');
    cell.setAttribute("sdnum", "1033;0;@");
  }
  const plain = [[caption], headings, ...rows].map((cells) => cells.map(pastedCell).join("\t")).join("\n");
  const entry = (type, text) => [type, new Blob([text], { type })];
  try {
    const both = [entry("text/html", rich.outerHTML), entry("text/plain", plain)];
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(both))]);
    say(`Copied ${counted(rows.length, "word")}, as a table to paste into a document or a spreadsheet.`);
  } catch {
    say("The browser does not let this page copy. Download the words instead.");
  }
}

$("download").addEventListener("click", downloadRows);
$("copy").addEventListener("click", copyRows);
$("print").addEventListener("click", () => print());
