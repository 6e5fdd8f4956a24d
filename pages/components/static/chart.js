// One chart on a page, styled by the figures' own charts.js, and drawn by Plotly or as a table.
import { TABLES } from "./chart-tables.js";
import "./figures/charts.js";
import { loadPlotly } from "./plotly.js";

/** Plotly must have loaded, unless the chart is a table. */
export async function draw(element, chart) {
  const { data, layout } = Charts.fitted(element, chart);
  if (layout.meta.table) element.innerHTML = TABLES[layout.meta.table]({ data, layout });
  else await Plotly.react(element, data, layout, { displayModeBar: false, scrollZoom: false });
}

export function render({ parentElement, data: { figure, title, drawn, byline } }) {
  const root = parentElement.querySelector(".chart");
  const plot = root.firstElementChild;
  // Most reruns send the same chart again.
  if (root.shown !== title + byline + figure) {
    root.shown = title + byline + figure;
    root.chart = JSON.parse(figure);
    root.ariaLabel = title;
    plot.hidden = !drawn;
    // Holds the chart's place while Plotly loads.
    plot.style.minHeight = `${root.chart.layout.height - root.chart.layout.meta.saves}px`;
    plot.look = null;
    root.lastElementChild.replaceWith(Charts.footer(root.chart, title, byline, loadPlotly));
  }
  const redraw = async () => {
    if (!plot.clientWidth) return;
    if (!root.chart.layout.meta.table) await loadPlotly();
    const look = `${plot.clientWidth} ${getComputedStyle(plot).color}`;
    if (plot.look === look) return;
    plot.look = look;
    await draw(plot, root.chart);
    plot.style.minHeight = "";
    // A chart that is wider than a phone scrolls, which a keyboard must be able to do too.
    plot.tabIndex = plot.scrollWidth > plot.clientWidth ? 0 : -1;
  };
  plot.ontransitionend = redraw;
  root.watcher?.disconnect();
  root.watcher = new ResizeObserver(redraw);
  root.watcher.observe(plot);
  // The watcher's first call comes only with the next frame.
  redraw();
  return () => root.watcher.disconnect();
}
