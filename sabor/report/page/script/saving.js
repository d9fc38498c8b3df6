// Save writes a copy of this page with the verdicts in its table, which sabor reads as a list.
import { $, counted, download, element, say } from "./dom.js";
import { pageName } from "./selection.js";
import { browser, changedWords, markSaved, onReview, unsavedCount } from "./verdicts.js";
import { data, pristine, words } from "./words.js";

/** The report's columns and these words' rows, with verdicts and notes as they are now. */
export function reviewedTable(some) {
  const columns = [...new Set([...data.columns, "VERDICT", "NOTE"])];
  const rows = some.map(({ cells, review }) =>
    columns.map((name, at) => (name === "VERDICT" ? review.verdict : name === "NOTE" ? review.note : cells[at])),
  );
  return { columns, rows };
}

export const hasNewVerdicts = () =>
  data.newVerdicts || changedWords().some((word) => word.review.verdict !== word.inFile.verdict);

export function save() {
  const saved = {
    ...data,
    ...reviewedTable(words),
    facts: words.map((word) => data.facts[word.index] && { ...data.facts[word.index], ruling: word.ruling }),
    report: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    newVerdicts: hasNewVerdicts(),
  };
  const copy = pristine.cloneNode(true);
  // With `<` escaped, nothing that a user wrote can end the script element.
  copy.querySelector("#sabor-data").textContent = JSON.stringify(saved).replaceAll("<", "\\u003c");
  const name = `${pageName.replace(/-reviewed( ?\(\d+\))?$/, "")}-reviewed.html`;
  download(name, "text/html", "<!DOCTYPE html>\n", copy.outerHTML);
  markSaved();
  showUnsaved();
  say("Saved among your downloads as ", element("code", {}, name), ". Give that file to sabor in place of your list.");
}

const NAMED = 5; // words, at most, in a message

function damageNotice() {
  const lost = [...browser.damaged].map((word) => word.spelling);
  const names = `${lost.slice(0, NAMED).join(", ")}${lost.length > NAMED ? ", …" : ""}`;
  return lost.length ? ` This browser has lost your review of ${counted(lost.length, "word")}: ${names}.` : "";
}

function showUnsaved() {
  const [unsaved, changed] = [unsavedCount(), changedWords().length];
  const risk = browser.keeps ? "" : " This browser cannot keep them, so save before you close the page.";
  $("saving").hidden &&= !unsaved && !changed && !browser.damaged.size;
  $("saving").classList.toggle("warning", unsaved > 0);
  $("unsaved").textContent = unsaved
    ? `Your review of ${counted(unsaved, "word")} is not yet saved.${risk}`
    : changed
      ? `Your review of ${counted(changed, "word")} is saved, in a copy of this page.`
      : "Nothing to save.";
  $("unsaved").textContent += damageNotice();
}

let touched = false;
onReview(() => {
  touched = true;
  showUnsaved();
});
addEventListener("beforeunload", (event) => touched && unsavedCount() && event.preventDefault());
$("save").addEventListener("click", save);
showUnsaved();
