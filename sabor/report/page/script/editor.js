// The dialog in which a reviewer types a source, a route or a note.
import { $, alphabetically, element, fill, fold } from "./dom.js";
import { change, rule } from "./judging.js";
import { offered, sourceOf, words } from "./words.js";

const dialog = $("editor");
const form = dialog.firstElementChild;
const fields = form.elements;
let editing; // the word, and what to call once it has a verdict

const tidy = (text) => text.trim().replace(/\s+/g, " ");

function knownLanguages() {
  const names = words.flatMap((word) => [word.language, word.source?.language, word.alternative?.language]);
  return [...new Set(names)].filter(Boolean).sort(alphabetically);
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

/** What sabor would not read as it is meant. */
function objection(word, donor, form, route) {
  if (!donor && (form || route)) return "Name the donor too.";
  if (donor === word.language) return "A language does not borrow from itself.";
  if (/[?¿]/.test(donor + form + route)) return "A verdict has no question mark. Put a doubt in the note.";
  if (/[:<>←«]/.test(donor) || /[<>←]/.test(form)) return "Give the donor, its word and the route each in its own box.";
  return "";
}

/** The program's own source, with its gloss and alignment, where the reviewer has typed just that. */
function settle(word, donor, form) {
  const isTyped = (spelling) => spelling.toLowerCase() === form.toLowerCase();
  const fits = (source) => form && source?.language === donor && [source.form, source.romanised].some(isTyped);
  return [offered(word), word.alternative].find(fits) ?? sourceOf(donor, form);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { word, settled } = editing;
  const note = fields.note.value.trim().toWellFormed();
  if (!settled) {
    dialog.close();
    if (note !== word.review.note) change(word, { note });
    return;
  }
  const [typed, source] = [tidy(fields.donor.value), tidy(fields.source.value)];
  const donor = knownLanguages().find((name) => fold(name) === fold(typed)) ?? typed;
  const route = fields.route.value.split(/[<←]/).map(tidy).filter(Boolean).join(" < ");
  $("objection").textContent = objection(word, donor, source, route);
  $("objection").hidden = !$("objection").textContent;
  if (!$("objection").hidden) return;
  dialog.close();
  rule(word, settle(word, donor, source), route, { note });
  settled();
});
fields.cancel.addEventListener("click", () => dialog.close());
fields.note.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
