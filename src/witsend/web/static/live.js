// Following the page's stream, and finding it again after sleep or a restart of the server.

import { morph, parse } from "./morph.js";

const RETRY_MS = 700;
const SILENCE_MS = 25_000; // the server sends a beat every 10 s

let stream, timer;

export function follow() {
  connect();
  // A browser allows only six connections to a server, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
}

function connect() {
  stream?.close();
  clearTimeout(timer);
  if (document.hidden) return;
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
  if (response?.redirected || (response?.status >= 400 && response.status < 500)) return location.reload();
  if (!response?.ok) document.getElementById("offline").textContent = "Out of touch with the table. Trying again…";
  connectIn(RETRY_MS);
}

/** When dice have been entered and their row goes, the cursor moves to the roll that takes its place. */
function show(page) {
  const typing = document.activeElement;
  const rolls = () => [...document.querySelectorAll("[data-advance] .dice")];
  const place = typing.form?.sent ? rolls().indexOf(typing) : -1;
  morph(document.getElementById("page"), page);
  if (place >= 0 && !typing.isConnected) (rolls()[place] ?? rolls()[0])?.focus();
}
