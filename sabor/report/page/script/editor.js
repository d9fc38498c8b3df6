// The dialog in which a reviewer types a source, a route or a note.
import { $, distinct, element, fill, fold } from "./dom.js";
import { change, rule } from "./judging.js";
import { offered, sourceOf, words } from "./words.js";

const dialog = $("editor");
const form = dialog.firstElementChild;
const fields = form.elements;
let editing; // the word, and what to call once it has a verdict

/** sabor refuses a page that holds a null or half a character, which pasted text can bring along. */
const typedIn = (field) => field.value.replaceAll("\0", "").toWellFormed().trim();
const tidy = (text) => text.normalize("NFC").trim().replace(/\s+/g, " ");

function knownLanguages() {
  const names = words.flatMap((word) => [word.language, word.source?.language, word.alternative?.language]);
  return distinct(names);
}

/** The page's own name for a language. Accents may be left out, unless they tell two apart. */
function languageNamed(typed) {
  const known = knownLanguages();
  const readings = [tidy, (name) => tidy(name).toLowerCase(), fold];
  return readings.map((read) => known.find((name) => read(name) === read(typed))).find(Boolean) ?? typed;
}

function open(word, title, settled) {
  editing = { word, settled };
  fill($("editor-title"), `${title} `, element("bdi", {}, word.spelling), word.meaning && ` ‘${word.meaning}’`);
  fields.origin.hidden = !settled;
  fields.note.value = word.review.note;
  $("objection").hidden = true;
  dialog.showModal();
}

export function editSource(word, settled) {
  const source = word.source ?? offered(word) ?? sourceOf("");
  fill($("donor-names"), knownLanguages().map((name) => new Option("", name)));
  fields.donor.value = source.language;
  fields.source.value = source.form;
  fields.route.value = word.ruling?.route ?? "";
  open(word, "The source of", settled);
  fields.donor.select();
}

export function editNote(word) {
  open(word, "A note on");
}

/** As in io/cells.py: between two letters, `?` is a glottal stop. */
const GLOTTAL_STOP = /(?<=[\p{L}\p{M}])\?(?=\p{L})/gu;

/** At a word's edge `?` is a doubt, unless the list itself spells that word so. */
function isDoubted(spelling) {
  const isListed = (word) => [word.spelling, word.found?.form, word.alternative?.form].includes(spelling);
  return /[?¿]/.test(spelling.replace(GLOTTAL_STOP, "")) && !words.some((word) => !word.skipped && isListed(word));
}

/** What sabor would not read as it is meant. */
function objection(word, donor, spelling, route) {
  if (!donor) return spelling || route ? "Name the donor too." : "";
  if (donor === word.language) return "A language does not borrow from itself.";
  if (/[?¿]/.test(donor + route)) return "A verdict has no question mark. Put a doubt in the note.";
  if (isDoubted(spelling)) return "Put a doubt in the note. For a glottal stop at the edge of a word, write ʔ.";
  if (/[:<>←«]/.test(donor) || /[<>←]/.test(spelling)) return "Give the donor, its word and the route each in its own box.";
  // In a verdict, the source word reaches to the last of these marks.
  if (route.includes("»")) return "Write the route without « and ».";
  return "";
}

/** The program's own source, with its gloss and alignment, where the reviewer has typed just that. */
function sourceNamed(word, donor, spelling) {
  const isTyped = (known) => tidy(known).toLowerCase() === spelling.toLowerCase();
  const fits = (source) => spelling && source?.language === donor && [source.form, source.romanised].some(isTyped);
  return [offered(word), word.alternative].find(fits) ?? sourceOf(donor, spelling);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { word, settled } = editing;
  const note = typedIn(fields.note);
  if (!settled) {
    dialog.close();
    if (note !== word.review.note) change(word, { note });
    return;
  }
  const donor = languageNamed(tidy(typedIn(fields.donor)));
  const spelling = tidy(typedIn(fields.source));
  const route = typedIn(fields.route).split(/[<←]/).map(tidy).filter(Boolean).join(" < ");
  $("objection").textContent = objection(word, donor, spelling, route);
  $("objection").hidden = !$("objection").textContent;
  if (!$("objection").hidden) return;
  dialog.close();
  rule(word, sourceNamed(word, donor, spelling), route, { note });
  settled();
});
fields.cancel.addEventListener("click", () => dialog.close());
fields.note.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
