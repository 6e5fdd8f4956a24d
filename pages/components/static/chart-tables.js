// A figure of shaded cells or of bars, as a table. That needs no Plotly, which is slow to load and to draw, and a
// screen reader can follow it. Labels are HTML already: figures.labels.plain has escaped what users wrote.

const each = (list, write) => list.map(write).join("");

function grid({ data: [{ z, colorscale }, { text }], layout: { xaxis, yaxis } }) {
  const colour = (shade) => {
    const place = Math.min(shade, 1) * (colorscale.length - 1);
    const below = Math.min(Math.floor(place), colorscale.length - 2);
    return `color-mix(in srgb, ${colorscale[below][1]}, ${colorscale[below + 1][1]} ${(100 * (place - below)).toFixed(1)}%)`;
  };
  const count = xaxis.ticktext.length;
  const cell = (shade, at) => `<td${shade === null ? "" : ` style="background: ${colour(shade)}"`}>${text[at]}</td>`;
  const row = (shades, at) => `<tr><th scope="row">${yaxis.ticktext[at]}</th>${each(shades, (shade, column) => cell(shade, at * count + column))}</tr>`;
  const title = xaxis.title?.text ? `<tr><td></td><th colspan="${count}">${xaxis.title.text}</th></tr>` : "";
  const columns = each(xaxis.ticktext, (name) => `<th scope="col" style="width: ${100 / count}%">${name}</th>`);
  return `<table class="chart-grid"><thead>${title}<tr><td></td>${columns}</tr></thead><tbody>${each(z, row)}</tbody></table>`;
}

// Every trace has one value a row. Bars are stacked; the others are intervals, labels and diamonds.
function bars({ data, layout: { xaxis, yaxis, margin, showlegend, width } }) {
  const top = xaxis.range[1];
  const along = (value) => `${(100 * value) / top}%`;
  const mark = ({ type, x, text, marker, textfont, error_x: error, hovertext }, row) => {
    if (error) return `<span class="interval" style="left: ${along(x[row] - error.arrayminus[row])}; right: ${along(top - x[row] - error.array[row])}"></span>`;
    if (type !== "bar") return `<span class="${text ? "label" : "diamond"}" style="left: ${along(x[row])}">${text?.[row] ?? ""}</span>`;
    const colour = Array.isArray(marker.color) ? marker.color[row] : marker.color;
    const hint = hovertext[row].replaceAll('"', "&quot;").replaceAll("<br>", "\n");
    const inside = text ? `<span style="color: ${textfont.color}">${text[row]}</span>` : "";
    return `<span class="part" style="width: ${along(x[row])}; background: ${colour}" role="img" title="${hint}">${inside}</span>`;
  };
  const row = (name, at) => `<tr><th scope="row">${name}</th><td><div class="track">${each(data, (trace) => mark(trace, at))}</div></td></tr>`;

  // The axis' numbers need some 60 pixels each.
  const least = (top * 60) / Math.max(width - margin.l - margin.r, 120);
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least);
  const { format } = new Intl.NumberFormat("en", { style: xaxis.tickformat.endsWith("%") ? "percent" : "decimal", maximumFractionDigits: 3 });
  const ticks = Array.from({ length: Math.floor(top / step) + 1 }, (_, at) => `<span style="left: ${along(at * step)}">${format(at * step)}</span>`);
  const axis = `<tr><td></td><td><div class="ticks" aria-hidden="true">${ticks.join("")}</div>${xaxis.title.text}</td></tr>`;
  const legend = showlegend === false ? "" : `<caption>${each(data, ({ name, marker }) => `<span style="--colour: ${marker.color}">${name}</span>`)}</caption>`;
  const sizes = `--step: ${along(step)}; --end: ${margin.r}px; --row: ${yaxis.ticktext.length > 6 ? 27 : 44}px`;
  return `<table class="chart-bars" style="${sizes}">${legend}<tbody>${each(yaxis.ticktext, row)}</tbody><tfoot>${axis}</tfoot></table>`;
}

/** By a figure's `layout.meta.table`. Each takes a chart that is `Charts.fitted` to its place. */
export const TABLES = { grid, bars };
