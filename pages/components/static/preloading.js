// Uses pauses to load what later pages need and to draw some charts unseen, since a browser's first drawing
// takes three times as long as its later ones. A phone's data is spared, unless a page is about to need charts.
import { loadPlotly } from "./plotly.js";

const QUIET = 4000;
let preloading, notBefore;
const postpone = () => (notBefore = performance.now() + QUIET);
for (const type of ["pointerdown", "keydown"]) addEventListener(type, postpone, true);
postpone();

async function pause() {
  do await new Promise((resolve) => setTimeout(resolve, 20));
  while (performance.now() < notBefore);
}

async function rehearse(figure) {
  const unseen = document.body.appendChild(document.createElement("div"));
  unseen.style.cssText = "position: fixed; top: 0; width: 600px; font-size: 0.875rem; visibility: hidden";
  await (await import("./chart.js")).draw(unseen, figure);
  Plotly.purge(unseen);
  unseen.remove();
}

async function preload() {
  await pause();
  const answer = fetch(new URL("preloading.json", import.meta.url)).then((response) => response.json());
  const [{ scripts, figures }] = await Promise.all([answer, loadPlotly(), import("./chart.js")]);
  await pause();
  await Promise.all(scripts.map((script) => import(new URL(script, document.baseURI))));
  for (const figure of [...figures, ...figures, ...figures]) {
    await pause();
    await rehearse(figure);
  }
}

// Whatever fails here is tried again by the page that needs it.
const start = () => (preloading ??= preload().catch(() => {}));

/** For a page whose button leads to charts. */
export function hurry() {
  notBefore = 0;
  return start();
}

if (matchMedia("(pointer: fine)").matches) start();
