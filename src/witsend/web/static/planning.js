// The planning page: dragging steps, and keeping the reader's place as the list and the answers change.

import { send } from "./requests.js";

// A step that is moved may be drawn anew, so the focus follows it by its button's id.
let movedBy;
addEventListener("submit", ({ target, submitter }) => {
  movedBy = target.matches(".nudges") && submitter?.id;
  if (target.dataset.then) document.getElementById(target.dataset.then)?.scrollIntoView({ block: "start" });
});
addEventListener("focusin", ({ target }) => target.closest(".nudges") || (movedBy = null));
new MutationObserver(() => {
  const button = movedBy && document.getElementById(movedBy);
  const lost = document.activeElement === document.body || document.activeElement.disabled;
  if (button && lost) (button.disabled ? button.form.querySelector(":enabled") : button)?.focus();
}).observe(document.getElementById("page"), { subtree: true, childList: true, attributeFilter: ["disabled"] });

addEventListener("change", ({ target }) => {
  const range = target.selectedOptions?.[0]?.dataset.range;
  if (range) target.form.elements.namedItem("values").value = range;
});

let dragged;
addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = target.closest?.(".step");
  if (dragged) dataTransfer.setData("application/x-witsend-step", dragged.dataset.key);
});
addEventListener("dragover", (event) => {
  const place = landing(event);
  unmark();
  if (!place) return;
  event.preventDefault();
  place.step.parentElement.dataset.landing = place.later ? "after" : "before";
});
addEventListener("drop", (event) => {
  const place = landing(event);
  if (!place) return;
  event.preventDefault();
  const query = new URLSearchParams({ beside: place.step.dataset.key, later: place.later });
  send(document.createElement("form"), `${dragged.dataset.move}?${query}`);
});
addEventListener("dragend", () => {
  dragged = null;
  unmark();
});

/** Nothing lands on itself, and no group among its own steps. */
function landing({ target, clientY }) {
  const step = dragged && target.closest?.(".step");
  if (!step || dragged.parentElement.contains(step)) return null;
  const { top, height } = step.getBoundingClientRect();
  return { step, later: clientY > top + height / 2 };
}

function unmark() {
  document.querySelector("[data-landing]")?.removeAttribute("data-landing");
}
