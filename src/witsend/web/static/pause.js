// A pause is always seen: it stops play on the page, and reaches the GM in a hidden tab or on a page that is not live.

import { parse } from "./morph.js";

const CHECK_MS = 2000;

const page = document.getElementById("page");
const title = document.title;

/** While someone wants a pause, nothing marked data-plays can be pressed, on the page or in its panel. */
export function obeyPause() {
  const paused = page.hasAttribute("data-paused");
  for (const button of document.querySelectorAll("button[data-plays], [data-plays] button")) button.disabled = paused;
  document.title = paused ? `Pause asked for · ${title}` : title;
}

/** For the times when no stream brings the news. */
export async function keepCheckingForPause() {
  const live = page.hasAttribute("data-live");
  const response = document.hidden || !live ? await fetch("/pause").catch(() => null) : null;
  if (response?.ok) {
    const banner = parse(await response.text()).firstElementChild;
    const old = document.getElementById("pause");
    if (!old) document.body.prepend(banner);
    else if (!old.isEqualNode(banner)) old.replaceWith(banner);
    page.toggleAttribute("data-paused", banner.hasChildNodes());
    obeyPause();
  }
  setTimeout(keepCheckingForPause, CHECK_MS);
}
