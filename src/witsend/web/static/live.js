// Following the page's stream, and finding it again after sleep or a restart of the server.

import { morph, parse } from "./morph.js";
import { campaign, fetchWatched, isAlive } from "./network.js";
import { showConnection } from "./notices.js";
import { obeyPause } from "./pause.js";
import { previewPanel } from "./requests.js";

const RETRY_MS = 1000;
const RELOAD_CHECK_MS = 3000;
const SILENCE_MS = 4500; // the server sends a beat every 2 s
const SMALLEST_FIT = 0.4;
const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";
const RELOAD_FOR_BACKUPS = " To restore a backup, reload this page.";

let stream, timer, awaitedRoll;

export function follow() {
  obeyPause();
  fitToScreen();
  addEventListener("resize", fitToScreen);
  connect();
  // A browser allows only six connections to a server, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  document.getElementById("panel").addEventListener("close", focusAwaitedRoll);
}

/** A page that was refused can come to be allowed, as when the GM opens the campaign after a restart. */
export async function reloadWhenAllowed() {
  if ((await fetchWatched(location.href))?.ok) location.reload();
  else setTimeout(reloadWhenAllowed, RELOAD_CHECK_MS);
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
  after(SILENCE_MS, fellSilent);
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function heard() {
  showConnection();
  after(SILENCE_MS, fellSilent);
}

async function fellSilent() {
  stream.close();
  if (!(await isAlive())) showConnection(OUT_OF_TOUCH);
  connect();
}

/** A stream does not say why it failed, so ask for the page: it may be this link that has stopped working. */
async function lost() {
  stream.close();
  clearTimeout(timer);
  const response = await fetchWatched(location.href);
  if (response?.redirected || response?.status === 403) return location.reload();
  // What the page was about has been removed, or belongs to a campaign that is no longer open.
  if ([409, 422].includes(response?.status)) return location.assign("/");
  const isOurs = response?.status === 503 && response.headers.get("Content-Type")?.startsWith("text/plain");
  if (!response?.ok) showConnection(isOurs ? response.body + (campaign && RELOAD_FOR_BACKUPS) : OUT_OF_TOUCH);
  after(RETRY_MS, connect);
}

/** So that dice can be typed as they are called out, the cursor goes to the first roll owed, and then to the next. */
function show(page) {
  // Nothing that was typed or opened for one campaign may stay for another.
  if ((page.dataset.campaign ?? "") !== campaign) return location.assign("/");
  const rolls = () => [...document.querySelectorAll("[data-advance] .dice")];
  const [focused, before] = [document.activeElement, rolls()];
  const old = document.getElementById("page");
  if (old.dataset.revision !== page.dataset.revision) previewPanel(); // its odds were for the party as it stood
  const nothingWasOwed = !old.querySelector(".queue");
  morph(old, page);
  obeyPause();
  fitToScreen();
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

/** Nobody scrolls the shared display, so its type shrinks until all of it is in view. */
function fitToScreen() {
  if (!document.querySelector("[data-fit]")) return;
  const root = document.documentElement;
  for (let scale = 1; scale >= SMALLEST_FIT; scale *= 0.94) {
    root.style.setProperty("--fit", scale);
    if (root.scrollHeight <= root.clientHeight) return;
  }
}
