// What the data- attributes in the templates do. No rule of any game is in the browser.

import { follow, reloadWhenAllowed } from "./live.js";
import { forgetRequest, load, openPanel, preview, send, upload } from "./requests.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

const panel = document.getElementById("panel");
const page = document.getElementById("page");

function on(type, selector, handle) {
  const listener = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  document.addEventListener(type, listener, true);
}

function fill(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(input, by) {
  const now = Number((input.value || input.placeholder).replace(/[\u2010-\u2015\u2212]/, "-")) || 0;
  const [least, most] = ["min", "max"].map((end) => Number(input.getAttribute(`aria-value${end}`)));
  fill(input, Math.min(most, Math.max(least, now + by)));
}

function pick(group, value) {
  const input = group.querySelector("input");
  // A trait that is picked is for those who have it.
  const holders = new Map(Object.entries(JSON.parse(input.form.dataset.holders ?? "{}"))).get(value);
  const boxes = holders ? [...input.form.querySelectorAll("[name=who]")] : [];
  const ticked = boxes.filter((box) => box.checked && holders.includes(box.value));
  for (const box of boxes) box.checked = ticked.length ? ticked.includes(box) : holders.includes(box.value);
  fill(input, group.hasAttribute("data-list") && input.value.trim() ? `${input.value.trim()}, ${value}` : value);
}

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

on("click", "[data-step]", (button) => step(button.parentElement.querySelector("input"), Number(button.dataset.step)));
on("keydown", "[role=spinbutton]", (input, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(input, by);
});
on("click", "[data-fill]", (button) => pick(button.parentElement, button.dataset.fill));
on("change", "[data-fills]", (menu) => {
  if (menu.value) pick(menu.parentElement, menu.value);
  menu.value = "";
});
on("click", "[data-tick-all]", (button) => {
  const boxes = [...button.form.querySelectorAll(`[name=${button.dataset.tickAll}]`)];
  const tick = !boxes.some((box) => box.checked);
  for (const box of boxes) box.checked = tick;
  button.dispatchEvent(new Event("input", { bubbles: true }));
});
on("focusin", "[data-select]", (input) => input.select());
on("input", "[data-filter]", (input) => {
  for (const item of document.querySelectorAll(input.dataset.filter)) {
    item.hidden = !item.textContent.toLowerCase().includes(input.value.trim().toLowerCase());
  }
});

on("dragover", "html", (_, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "html", (_, event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  const chooser = event.target.closest(".drop")?.querySelector("input");
  if (chooser) submit(Object.assign(chooser, { files }).form);
  else if (page.dataset.drop) upload(page.dataset.drop, files);
});

if (page.hasAttribute("data-live")) follow();
if (page.hasAttribute("data-reload-when-allowed")) reloadWhenAllowed();
