// Asking the server for panels and previews, and sending it forms. It answers with HTML to put in place by id.

import { morph, parse } from "./morph.js";

const NOTICE_MS = 7000;
const UNREACHABLE = "The table cannot be reached. Try again: it will not be done twice.";

const panel = document.getElementById("panel");
const requestIds = new WeakMap();
const previews = new WeakMap();
let panelAddress, noticeTimer;

export async function openPanel(address) {
  const response = await ask(address);
  if (!response?.ok) return;
  patch(await response.text());
  panelAddress = address;
}

export async function load(address) {
  const response = await ask(address);
  if (response?.ok) patch(await response.text());
}

export async function send(form, address, submitter) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  form.sent = true;
  const body = new FormData(form, submitter);
  // The id is kept until the server has answered, so that trying again after a lost answer applies once.
  if (!requestIds.has(form)) requestIds.set(form, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  body.set("request", requestIds.get(form));
  const response = await post(address, body, form);
  form.removeAttribute("aria-busy");
  for (const chooser of form.querySelectorAll("[type=file]")) chooser.value = "";
  if (response) requestIds.delete(form);
  if (response?.ok && panel.contains(form)) panel.close();
  else if (response?.ok) form.reset();
  if (response?.status === 409 && panel.contains(form)) await refreshPanel();
  if (response?.ok) await obey(response);
}

export async function upload(address, files) {
  const body = new FormData();
  for (const file of files) body.append("files", file);
  const response = await post(address, body, document.getElementById("page"));
  if (response?.ok) await obey(response);
}

/** One at a time for each form, and then the latest, so that quick typing does not pile up work. */
export async function preview(form) {
  const running = previews.has(form);
  previews.set(form, "wanted");
  if (running) return;
  form.classList.add("previewing");
  while (previews.get(form) === "wanted" && form.isConnected) {
    previews.set(form, "running");
    const response = await ask(form.dataset.preview, { method: "POST", body: new FormData(form) });
    const html = response?.ok && (await response.text());
    if (html && form.isConnected) patch(html);
  }
  form.classList.remove("previewing");
  previews.delete(form);
}

export function previewPanel() {
  document.querySelectorAll("#panel[open] [data-preview]").forEach(preview);
}

/** Different values make a different request. */
export function forgetRequest(form) {
  requestIds.delete(form);
}

function post(address, body, from) {
  body.set("seen", from.closest("[data-revision]")?.dataset.revision ?? "");
  return ask(address, { method: "POST", body });
}

/** Null if there was no answer. Whatever went wrong has been shown. */
async function ask(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok) complain(response ? await response.text() : UNREACHABLE);
  return response;
}

async function obey(response) {
  const filename = response.headers.get("Content-Disposition")?.split("''")[1];
  if (response.headers.has("Location")) {
    location.assign(response.headers.get("Location"));
  } else if (filename) {
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(filename) }).click();
  } else {
    patch(await response.text());
  }
}

function patch(html) {
  for (const fresh of [...parse(html).children]) {
    const old = document.getElementById(fresh.id);
    if (old === panel) showPanel(fresh);
    else if (fresh.id === "notice") notify(fresh.firstElementChild);
    else if (old) morph(old, fresh);
  }
}

function showPanel(fresh) {
  panel.replaceChildren(...fresh.childNodes);
  if (!panel.open) panel.showModal();
  (panel.querySelector("[autofocus]") ?? panel.querySelector("h2")).focus();
  previewPanel();
}

/** The campaign has moved on since the panel was opened. Show it as it is now, and keep what was typed. */
async function refreshPanel() {
  const response = await ask(panelAddress);
  if (!response?.ok) return;
  morph(panel, parse(await response.text()).firstElementChild);
  previewPanel();
}

function complain(message) {
  const place = panel.open && panel.querySelector(".problem");
  if (place) place.textContent = message;
  else notify(Object.assign(document.createElement("div"), { className: "toast problem", textContent: message }));
}

/** A long notice stays longer. */
function notify(toast) {
  const notice = document.getElementById("notice");
  notice.replaceChildren(toast);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), Math.max(NOTICE_MS, 60 * toast.innerText.length));
}
