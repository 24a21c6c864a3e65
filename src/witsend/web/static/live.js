// Following the page's stream, and finding it again after sleep or a restart of the server.

import { morph, parse } from "./morph.js";
import { previewPanel } from "./requests.js";

const RETRY_MS = 700;
const KNOCK_MS = 3000;
const SILENCE_MS = 25_000; // the server sends a beat every 10 s

let stream, timer, awaitedRoll;

export function follow() {
  connect();
  // A browser allows only six connections to a server, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  document.getElementById("panel").addEventListener("close", focusAwaitedRoll);
}

/** A door that was shut can open again, as when the GM opens the campaign after a restart. */
export function keepKnocking() {
  setInterval(async () => (await fetch(location.href).catch(() => null))?.ok && location.reload(), KNOCK_MS);
}

function connect() {
  stream?.close();
  clearTimeout(timer);
  if (document.hidden) return;
  if (document.querySelector("[data-stay-lit]")) navigator.wakeLock?.request().catch(() => null);
  stream = new EventSource(location.pathname + location.search);
  stream.addEventListener("page", ({ data }) => {
    show(parse(JSON.parse(data)).querySelector("#page"));
    heard();
  });
  stream.addEventListener("beat", heard);
  stream.addEventListener("gone", lost);
  stream.addEventListener("error", lost);
  connectIn(SILENCE_MS);
}

function connectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

function heard() {
  document.getElementById("offline").textContent = "";
  connectIn(SILENCE_MS);
}

/** A stream does not say why it failed, so ask for the page: it may be this link that has stopped working. */
async function lost() {
  stream.close();
  const response = await fetch(location.href).catch(() => null);
  if (response?.redirected || response?.status === 403) return location.reload();
  if (response?.status === 422) return location.assign("/"); // what the page was about has been removed
  const trouble = response?.status === 503 ? await response.text() : "Out of touch with the table. Trying again…";
  if (!response?.ok) document.getElementById("offline").textContent = trouble;
  connectIn(RETRY_MS);
}

/** So that dice can be typed as they are called out, the cursor goes to the first roll owed, and then to the next. */
function show(page) {
  const rolls = () => [...document.querySelectorAll("[data-advance] .dice")];
  const [focused, before] = [document.activeElement, rolls()];
  const old = document.getElementById("page");
  if (old.dataset.revision !== page.dataset.revision) previewPanel(); // its odds were for the party as it stood
  const nothingWasOwed = !old.querySelector(".queue");
  morph(old, page);
  if (nothingWasOwed) old.querySelector(".queue")?.scrollIntoView({ block: "nearest" });
  if (focused.form?.sent && before.includes(focused) && !focused.isConnected) {
    (rolls()[before.indexOf(focused)] ?? rolls()[0])?.focus();
  } else if (!before.length && matchMedia("(pointer: fine)").matches && !focused.matches("input, select")) {
    awaitedRoll = rolls()[0];
    focusAwaitedRoll();
  }
}

/** The page can change just before the panel that changed it closes. */
function focusAwaitedRoll() {
  if (document.getElementById("panel").open) return;
  awaitedRoll?.focus();
  awaitedRoll = null;
}
