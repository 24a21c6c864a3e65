// The planning page and Play: dragging steps, and keeping the reader's place as the page changes under them.

import { send } from "./requests.js";

// A button that was pressed may be drawn anew. The focus follows a step that moved, and in play goes to what is next.
let followed;
addEventListener("submit", ({ target, submitter }) => {
  const plays = target.closest("#up-next") || (target.closest("#panel") && document.getElementById("up-next"));
  followed = target.matches(".nudges") ? `#${submitter?.id}` : plays && "#up-next";
  if (target.dataset.then) document.getElementById(target.dataset.then)?.scrollIntoView({ block: "start" });
});
addEventListener("focusin", ({ target }) => target.closest(".nudges, #up-next") || (followed = null));
new MutationObserver(() => {
  const element = followed && document.querySelector(followed);
  const lost = document.activeElement === document.body || document.activeElement.disabled;
  if (element && lost) (element.disabled ? element.form.querySelector(":enabled") : element)?.focus();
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
  place.element.dataset.landing = place.side;
});
addEventListener("drop", (event) => {
  const place = landing(event);
  if (!place) return;
  event.preventDefault();
  send(document.createElement("form"), `${dragged.dataset.move}?${place.query}`);
});
addEventListener("dragend", () => {
  dragged = null;
  unmark();
});

/** Beside another step, or on an Add button for the end of that list. A way lands only beside another way. */
function landing({ target, clientY }) {
  const element = dragged && target.closest?.(".step, [data-holder]");
  if (!element || dragged.parentElement.contains(element) || isWay(element) !== isWay(dragged)) return null;
  if (element.dataset.holder) return { element, side: "into", query: element.dataset.holder };
  const { top, height } = element.getBoundingClientRect();
  const later = clientY > top + height / 2;
  const query = new URLSearchParams({ beside: element.dataset.key, later });
  return { element: element.parentElement, side: later ? "after" : "before", query };
}

function isWay(element) {
  return element.matches(".lane > .step");
}

function unmark() {
  document.querySelector("[data-landing]")?.removeAttribute("data-landing");
}
