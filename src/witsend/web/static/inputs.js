// Steppers, suggestions and the other helps for filling in a form.

import { on } from "./listening.js";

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
