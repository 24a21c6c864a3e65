// The editors on the house-rules page: adding and removing rows, adding an effect, and going to the line of a fault.

function changed(form) {
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

function addRow(form) {
  const rows = form.querySelector("[data-rows]");
  rows.append(form.querySelector("template").content.cloneNode(true));
  rows.lastElementChild.querySelector("input").focus();
}

function removeRow(button) {
  const { form } = button;
  button.closest(".table-row").remove();
  form.querySelector("[data-add-row]").focus({ preventScroll: true });
  changed(form);
}

function goToLine(text, number) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  text.scrollTop = (text.scrollHeight * number) / lines.length - text.clientHeight / 2;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-add-row]")) addRow(button.form);
  if (button?.matches("[data-remove-row]")) removeRow(button);
  if (button?.matches("[data-go-to-line]")) goToLine(button.form.elements.text, Number(button.dataset.goToLine));
});

document.addEventListener("change", ({ target: menu }) => {
  if (!menu.matches("[data-add-effect]") || !menu.value) return;
  const effects = menu.closest(".table-row").querySelector("[name='row.do']");
  effects.value = `${effects.value.trim()}\n${menu.value}`.trim();
  effects.rows = Math.max(2, effects.value.split("\n").length);
  menu.value = "";
  effects.focus();
  changed(menu.form);
});
