// Telling the reader what happened: passing notices, refusals, questions, and the state of the connection.

const NOTICE_MS = 7000;
const MS_PER_LETTER = 60;

const panel = document.getElementById("panel");
let timer;

/** A long notice stays longer, and one marked data-stays until it is tapped or replaced. */
export function notify(toast) {
  const notice = document.getElementById("notice");
  notice.replaceChildren(toast);
  clearTimeout(timer);
  if (toast.hasAttribute("data-stays")) return toast.addEventListener("click", () => toast.remove());
  timer = setTimeout(() => toast.remove(), Math.max(NOTICE_MS, MS_PER_LETTER * toast.innerText.length));
}

/** An open panel covers the page's notices, so it shows a refusal itself. */
export function complain(message) {
  const place = panel.open && (panel.querySelector("footer .problem") ?? panel.querySelector(".banners .problem"));
  if (place) place.textContent = message;
  else notify(Object.assign(document.createElement("div"), { className: "toast problem", textContent: message }));
}

/** With no trouble, the line goes away. */
export function showConnection(trouble = "") {
  for (const line of document.querySelectorAll(".offline")) {
    if (line.textContent !== trouble) line.textContent = trouble;
  }
}

export function confirmed(question) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
