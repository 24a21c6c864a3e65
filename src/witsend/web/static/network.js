// Fetching from the server, and finding out within seconds that it has stopped answering.

const SLOW_MS = 1500;
const ALIVE_MS = 2500;

// The server refuses a request from a page that was made for another campaign than the one that is open now.
export const campaign = document.getElementById("page").dataset.campaign ?? "";

/**
 * `{ ok, status, headers, redirected, body }`, or null if the server does not answer.
 * A request may take as long as it needs, provided that the server meanwhile shows that it is alive.
 */
export async function fetchWatched(address, options = {}) {
  const controller = new AbortController();
  let finished = false;
  const watch = async () => {
    if (finished) return;
    if (await isAlive()) setTimeout(watch, SLOW_MS);
    else controller.abort();
  };
  setTimeout(watch, SLOW_MS);
  try {
    const response = await fetch(address, { ...options, headers: { "X-Campaign": campaign }, signal: controller.signal });
    const { ok, status, headers, redirected } = response;
    const body = await (headers.has("Content-Disposition") ? response.blob() : response.text());
    return { ok, status, headers, redirected, body };
  } catch {
    return null;
  } finally {
    finished = true;
  }
}

export async function isAlive() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ALIVE_MS);
  return Boolean((await fetch("/alive", { signal: controller.signal }).catch(() => null))?.ok);
}
