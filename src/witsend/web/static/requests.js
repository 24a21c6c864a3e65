// Asking the server for panels and previews, and sending it forms. It answers with HTML to put in place by id.

import { morph, parse } from "./morph.js";
import { fetchWatched } from "./network.js";
import { complain, confirmed, notify } from "./notices.js";
import { obeyPause } from "./pause.js";

const UNREACHABLE = "The table cannot be reached. Try again: it will not be done twice.";
const OUT_OF_DATE = 409;
const WOULD_REPLACE = 428;

const panel = document.getElementById("panel");
const requestIds = new WeakMap();
const previews = new WeakMap();
let panelAddress;

export async function openPanel(address) {
  const response = await ask(address);
  if (!response?.ok) return;
  patch(response.body);
  panelAddress = address;
}

export async function load(address) {
  const response = await ask(address);
  if (response?.ok) patch(response.body);
}

/** Whether the server took it. A form that is already on its way is not sent again. */
export async function send(form, address, submitter) {
  if (form.hasAttribute("aria-busy")) return false;
  form.setAttribute("aria-busy", "true");
  form.sent = true;
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value); // Safari before 16.4 ignores it as an argument
  // The id is kept until the server has taken it, so that trying again after a lost answer applies once.
  if (!requestIds.has(form)) requestIds.set(form, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  body.set("request", requestIds.get(form));
  const response = await post(address, body, form);
  form.removeAttribute("aria-busy");
  for (const chooser of form.querySelectorAll("[type=file]")) chooser.value = "";
  if (response?.status === OUT_OF_DATE && panel.contains(form)) await refreshPanel();
  if (!response?.ok) return false;
  requestIds.delete(form);
  if (panel.contains(form) && !form.hasAttribute("data-keeps-panel")) panel.close();
  else form.reset();
  obey(response);
  return true;
}

export async function upload(address, files) {
  const body = new FormData();
  for (const file of files) body.append("files", file);
  const response = await post(address, body, document.getElementById("page"));
  if (response?.ok) obey(response);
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
    if (response?.ok && form.isConnected) patch(response.body);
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

/** What would replace something of the same name is put to the GM first, and then sent again. */
async function post(address, body, from) {
  body.set("seen", from.closest("[data-revision]")?.dataset.revision ?? "");
  const response = await ask(address, { method: "POST", body }, from.dataset.unreachable);
  if (response?.status !== WOULD_REPLACE || !(await confirmed(response.body))) return response;
  body.set("replace", "true");
  return ask(address, { method: "POST", body });
}

/** Null if there was no answer. Whatever went wrong has been shown. */
async function ask(address, options, unreachable = UNREACHABLE) {
  const response = await fetchWatched(address, options);
  if (!response?.ok && response?.status !== WOULD_REPLACE) complain(response ? response.body : unreachable);
  return response;
}

function obey({ headers, body }) {
  const filename = headers.get("Content-Disposition")?.split("''")[1];
  if (headers.has("Location")) {
    location.assign(headers.get("Location"));
  } else if (filename) {
    const download = decodeURIComponent(filename);
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(body), download }).click();
  } else {
    patch(body);
  }
}

function patch(html) {
  for (const fresh of [...parse(html).children]) {
    const old = document.getElementById(fresh.id);
    if (old === panel) showPanel(fresh);
    else if (fresh.id === "notice") notify(fresh.firstElementChild);
    else if (old) morph(old, fresh);
  }
  obeyPause();
}

function showPanel(fresh) {
  panelAddress = null;
  panel.replaceChildren(...fresh.childNodes);
  if (!panel.open) panel.showModal();
  // On a touch screen, the keyboard would cover the panel.
  const toFillIn = matchMedia("(pointer: fine)").matches ? panel.querySelector("input:required:invalid") : null;
  (panel.querySelector("[autofocus]") ?? toFillIn ?? panel.querySelector("h2")).focus();
  previewPanel();
}

/** The campaign has moved on since the panel was opened. Show it as it is now, and keep what was typed. */
async function refreshPanel() {
  const response = panelAddress && (await ask(panelAddress));
  if (!response?.ok) return;
  morph(panel, parse(response.body).firstElementChild);
  obeyPause();
  previewPanel();
}
