// One key a word, and the buttons in each row that do the same.
import { state } from "./address.js";
import { $ } from "./dom.js";
import { editNote, editSource } from "./editor.js";
import { focusSearch } from "./filters.js";
import { accept, clear, reject, takeAlternative, undo } from "./judging.js";
import { save } from "./saving.js";
import { focusCurrent, markCurrent, moveTo, placeOf, table, turnTo } from "./table.js";

const next = () => moveTo(table.current + 1);
const previous = () => moveTo(table.current - 1);

const ACTIONS = new Map([
  ["y", accept],
  ["n", reject],
  ["a", takeAlternative],
  ["x", clear],
  ["s", editSource],
  ["c", editNote],
]);

function takeBack() {
  const word = undo();
  if (word && !$("view-words").hidden) moveTo(table.shown.indexOf(word));
}

const MOVES = new Map([
  ["ArrowDown", next],
  ["j", next],
  ["ArrowUp", previous],
  ["k", previous],
  ["ArrowRight", () => turnTo(table.page + 1)],
  ["ArrowLeft", () => turnTo(table.page - 1)],
  ["u", takeBack],
]);

function act(key, afterwards) {
  const word = table.shown[table.current];
  if (word && !word.skipped && ACTIONS.get(key)(word, afterwards)) afterwards();
}

function onKey(event) {
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  const command = event.ctrlKey || event.metaKey;
  const inTable = !$("view-words").hidden;
  const inRow = $("table").tBodies[0].contains(event.target);
  if ($("editor").open || event.altKey || event.isComposing) return;
  if (command && key === "s") save();
  else if (command) return;
  else if (inTable && key === "Enter" && event.target.matches("#filters input, #filters select")) {
    event.target.blur(); // which enters a meaning that was typed
    focusCurrent();
  } else if (event.target.matches("input, select")) return;
  else if (key === "/") focusSearch();
  else if (!inTable) return;
  else if (MOVES.has(key) && (inRow || key === "u" || key === "ArrowLeft" || key === "ArrowRight")) MOVES.get(key)();
  // No key judges a word that the reviewer may not be looking at: the first one only goes there.
  else if (!inRow && ["j", "k", ...ACTIONS.keys()].includes(key)) focusCurrent();
  else if (ACTIONS.has(key) && !event.repeat) act(key, next);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);

// After a filter is picked by mouse, the next key is meant for a word, and not for the menu.
let byMouse = false;
addEventListener("pointerdown", () => (byMouse = true));
addEventListener("keydown", () => (byMouse = false), { capture: true });
$("filters").addEventListener("change", (event) => {
  if (byMouse && state.view === "review" && event.target.matches("select")) focusCurrent();
});

$("undo").addEventListener("click", takeBack);
$("table").addEventListener("click", (event) => {
  const button = event.target.closest("button[data-key]");
  if (!button) return;
  markCurrent(placeOf(button.closest("tr")));
  focusCurrent();
  act(button.ariaPressed === "true" ? "x" : button.dataset.key, () => {});
});
