// Keeps the projector's page in step with the workshop.

import { morph } from "./morph.js";

const EVERY = 1500;
const screen = document.getElementById("screen");

// No one can scroll a projector, so the type shrinks until everything shows.
function fit() {
  const page = document.documentElement;
  for (let size = 1; size > 0.55; size -= 0.05) {
    page.style.setProperty("--fit", size);
    if (page.scrollHeight <= page.clientHeight + 1) return;
  }
}

async function refresh() {
  let lost = true;
  try {
    const response = await fetch(`${location.pathname}/content`, { signal: AbortSignal.timeout(10_000) });
    // The workshop was deleted, which the page itself then says.
    if (response.status === 404) return location.reload();
    if (response.ok) morph(screen, await response.text());
    lost = !response.ok;
  } catch (error) {
    console.warn(error);
  }
  document.getElementById("lost").hidden = !lost;
  fit();
  setTimeout(refresh, EVERY);
}

refresh();
