// What the data- attributes in the templates do. No rule of any game is in the browser.

import "./inputs.js";
import { on } from "./listening.js";
import { follow, reloadWhenAllowed } from "./live.js";
import { keepCheckingForPause } from "./pause.js";
import { forgetRequest, load, openPanel, preview, send, upload } from "./requests.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

const panel = document.getElementById("panel");
const page = document.getElementById("page");
const isForGm = !/^\/(at|join)\//.test(location.pathname) && !page.hasAttribute("data-reload-when-allowed");

/** Safari before 16 has no `requestSubmit`. */
function submit(form) {
  if (form.reportValidity()) send(form, form.getAttribute("action"));
}

/** Taps that come while one is on its way follow it in turn, unless it fails. */
async function sendEachTap(form, address) {
  form.taps = (form.taps ?? 0) + 1;
  if (form.taps > 1) return;
  while (form.taps) form.taps = (await send(form, address)) ? form.taps - 1 : 0;
}

/** Dice that were typed into the queue and not yet entered. Whether all of them were taken. */
async function sendTypedDice() {
  for (const { form, value } of document.querySelectorAll("[data-advance] .dice")) {
    if (value.trim() && !(await send(form, form.getAttribute("action")))) return false;
  }
  return true;
}

// The first tap changes the page, so the second would land on whatever has taken the button's place.
let firstTap;
addEventListener(
  "click",
  (tap) => {
    if (!tap.detail) return; // from the keyboard
    if (tap.target.closest("[data-adds-up]") && firstTap?.target.closest("[data-adds-up]")) return;
    const soon = firstTap && tap.timeStamp - firstTap.timeStamp < DOUBLE_TAP_MS;
    if (soon && Math.hypot(tap.clientX - firstTap.clientX, tap.clientY - firstTap.clientY) < DOUBLE_TAP_PIXELS) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (tap.target.closest("[data-panel], [data-send], form button:not([type=button])")) {
      firstTap = tap;
    }
  },
  true,
);

on("submit", "form[method=post]", async (form, event) => {
  event.preventDefault();
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (form.closest("[data-adds-up]")) sendEachTap(form, address);
  else if (!form.closest("[data-after-typed-dice]") || (await sendTypedDice())) send(form, address, event.submitter);
});
on("click", "[data-send]", (button) => send(button.form, button.dataset.send));
on("keydown", "[data-own-button]", (group, event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault(); // or Enter would press the form's main button
  group.querySelector("button").click();
});
on("keydown", ".who .dice", (input, event) => {
  const everyones = [...input.form.querySelectorAll(".who .dice")].filter((one) => one.offsetParent);
  const next = everyones[everyones.indexOf(input) + 1];
  if (event.key !== "Enter" || !next) return;
  event.preventDefault(); // or Enter would roll for those whose dice are still to be typed
  next.focus();
});
on("change", "[data-submit]", (input) => input.files.length && submit(input.form));
on("input", "form", (form) => {
  forgetRequest(form);
  form.querySelector("footer .problem")?.replaceChildren();
  if (form.dataset.preview) preview(form);
});
on("invalid", "input", (input) => {
  for (let fold = input; (fold = fold.parentElement.closest("details")); ) fold.open = true;
});

on("click", "[data-panel]", (button) => openPanel(button.dataset.panel));
on("click", "[data-close], #panel a", () => panel.close());
on("click", "#panel", (_, { target }) => target === panel && !panel.querySelector("form :is(input, textarea)") && panel.close());
on("toggle", "[data-load]", (fold) => fold.querySelector("[data-placeholder]") && load(fold.dataset.load));

on("dragover", "html", (_, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "html", (_, event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  const chooser = event.target.closest(".drop")?.querySelector("input");
  if (chooser) submit(Object.assign(chooser, { files }).form);
  else if (isForGm) upload("/import", files);
});

if (page.hasAttribute("data-live")) follow();
if (isForGm) keepCheckingForPause();
if (page.hasAttribute("data-reload-when-allowed")) reloadWhenAllowed();
