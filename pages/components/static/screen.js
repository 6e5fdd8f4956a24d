// Keeps the projector's page in step with the workshop.

import { morph } from "./morph.js";

const EVERY = 1500;
const screen = document.getElementById("screen");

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
  setTimeout(refresh, EVERY);
}

refresh();
