// Styles and saves the figures of ahp_core.figures, on a page and in a report alike. Saving needs the global `Plotly`.
//
// A chart is a figure's JSON. It has no fonts, grid or background of its own: those are given here, so that
// one figure suits a dark page, a phone and a journal. `layout.meta` is described at figures.base.figure.
globalThis.Charts ??= (() => {
  const INK = "#1c2430"; // figures.palette.INK
  const GRID = "rgba(140, 140, 140, 0.25)";
  // An image cannot use a page's web font, and labels measured in one font are clipped in another.
  const PAPER = { ground: "#ffffff", family: "Arial, Helvetica, sans-serif", size: 14 };
  const COLUMNS = { "One column (85 mm)": 85, "Two columns (175 mm)": 175 };
  const PIXELS_A_MM = 5; // At which the type is 8 points.
  const ROOMY = 560;

  const recoloured = (value, change, isColour = false) => {
    if (typeof value === "string") return isColour ? change(value) : value;
    if (Array.isArray(value)) return value.map((each) => recoloured(each, change, isColour));
    if (!value || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, recoloured(each, change, key.includes("color"))]));
  };

  const scratch = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const widthOf = (text, font) => Object.assign(scratch, { font }).measureText(text).width;

  // Plotly finds its margins by drawing a chart several times over. Given enough room, it draws once.
  function makeRoom({ data, layout }, family, size) {
    const lines = (label) => label.split("<br>").map((line) => line.replace(/<.*?>/g, "").replace(/&.*?;/g, "&"));
    const widest = (labels) => Math.max(0, ...labels.flatMap(lines).map((line) => widthOf(line, `${size}px ${family}`)));
    const margin = (layout.margin ??= {});
    const need = (side, room) => (margin[side] = Math.max(margin[side] ?? 0, Math.ceil(room)));
    for (const [name, axis] of Object.entries({ xaxis: {}, yaxis: {}, ...layout })) {
      if (!/^[xy]axis/.test(name) || axis.visible === false) continue;
      const labels = axis.ticktext ?? ["0.000"];
      const frame = 16 + (axis.title?.text ? 1.3 * size + 10 : 0);
      // Measuring these again would take Plotly a fifth of its time.
      if (name[0] === "y" && axis.ticktext && !axis.title?.text) Object.assign(axis, { automargin: false, ticklabeloverflow: "allow" });
      // Half of the last number may stand out past the axis.
      if (name[0] === "x" && !axis.ticktext) need("r", 8 + widest(labels) / 2);
      if (name[0] === "y") need(axis.side === "right" ? "r" : "l", frame + widest(labels));
      else need(axis.side === "top" ? "t" : "b", frame + 1.3 * size * Math.max(...labels.map((label) => lines(label).length)));
    }
    if (layout.showlegend === false || data.length < 2) return;
    // A legend that is too long for one line is set in columns of equal width.
    const entries = data.filter((trace) => trace.name && trace.showlegend !== false).map((trace) => 45 + widest([trace.name]));
    const room = layout.width - margin.l - margin.r;
    const columns = entries.reduce((sum, entry) => sum + entry, 0) < room ? Infinity : Math.floor(room / Math.max(...entries)) || 1;
    need("t", (Math.ceil(entries.length / columns) || 1) * (1.3 * size + 3) + 23 + 0.02 * layout.height);
  }

  function styled(chart, width, { ink, ground, family, size }) {
    const { data, layout } = recoloured(chart, (colour) => (colour === INK ? ink : colour));
    const { longer = {}, least_width = 0, saves = 0 } = layout.meta ?? {};
    const axis = { gridcolor: GRID, zerolinecolor: GRID, automargin: true, fixedrange: true, ticklabelstandoff: 5, title: { standoff: 8, font: { size } } };
    const hoverlabel = { namelength: -1, bgcolor: ground, font: { family, color: ink } };
    layout.template = { layout: { font: { family, size, color: ink }, xaxis: axis, yaxis: axis, hoverlabel } };
    Object.assign(layout, { width: Math.max(width, least_width), paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" });
    if (width >= ROOMY) {
      layout.height -= saves;
      for (const each of Object.values(layout)) if (each?.ticktext) each.ticktext = each.ticktext.map((text) => longer[text] ?? text);
    } else if (layout.showlegend !== false) {
      // A narrow legend takes a line for each entry, which must not come out of the plot.
      layout.height += 1.4 * size * Math.max(data.filter((trace) => trace.name && trace.showlegend !== false).length - 2, 0);
    }
    makeRoom({ data, layout }, family, size);
    return { data, layout };
  }

  // Series differ by pattern, dash and symbol, since many colours turn to the same grey.
  function inGrey(chart) {
    const grey = recoloured(chart, (colour) => {
      scratch.clearRect(0, 0, 1, 1);
      scratch.fillStyle = colour;
      scratch.fillRect(0, 0, 1, 1);
      const [red, green, blue, alpha] = scratch.getImageData(0, 0, 1, 1).data;
      const level = Math.round(0.3 * red + 0.59 * green + 0.11 * blue);
      return `rgba(${level}, ${level}, ${level}, ${alpha / 255})`;
    });
    const series = [...new Set(grey.data.map((trace) => trace.name).filter(Boolean))];
    for (const trace of grey.data) {
      const pick = (choices) => choices[Math.max(series.indexOf(trace.name), 0) % choices.length];
      if (trace.type === "bar") {
        const shade = pick(["#b4b4b4", "#ffffff", "#e4e4e4", "#ffffff", "#cccccc", "#ffffff", "#dddddd", "#ffffff"]);
        const pattern = { shape: pick(["", "/", "", ".", "\\", "x", "-", "|"]), fillmode: "overlay", fgcolor: "#888888", solidity: 0.2 };
        // Bars that are shaded one by one keep their shades apart.
        const shades = [...new Set([trace.marker?.color].flat())];
        const color = series.length < 2 && shades.length === 2 ? trace.marker.color.map((each) => (each === shades[0] ? shade : "#ffffff")) : shade;
        Object.assign(trace, { marker: { color, pattern, line: { color: "#000000", width: 1 } }, textfont: { ...trace.textfont, color: "#000000" } });
      } else if (trace.type === "violin") {
        trace.fillcolor = pick(["#b4b4b4", "#ffffff"]);
      } else if (trace.name && trace.line) {
        trace.line.dash = pick(["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]);
      }
    }
    return grey;
  }

  function textLines(text, width, size, weight) {
    const font = `${weight} ${size}px ${PAPER.family}`;
    const lines = text ? [""] : [];
    for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
      if (/\p{L}|\d/u.test(segment) && lines.at(-1) && widthOf(lines.at(-1) + segment, font) > width) lines.push("");
      lines[lines.length - 1] += segment;
    }
    return lines.map((line) => ({ line, size, weight }));
  }

  // A canvas's PNG has no size on paper, so Word and a journal's checks would take it for 72 dpi.
  function withResolution(url, dotsAMm) {
    const bytes = (number) => String.fromCharCode(...[24, 16, 8, 0].map((shift) => (number >>> shift) & 255));
    const chunk = `pHYs${bytes(Math.round(1000 * dotsAMm)).repeat(2)}\x01`;
    let crc = ~0;
    for (const letter of chunk) {
      crc ^= letter.charCodeAt(0);
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    const [kind, encoded] = url.split(",");
    const png = atob(encoded);
    const HEADER = 33;
    return `${kind},${btoa(png.slice(0, HEADER) + bytes(9) + chunk + bytes(~crc) + png.slice(HEADER))}`;
  }

  /** The chart on white, `width` pixels or `mm` wide, under its `title`, note and `byline` if a title is given. */
  async function image(chart, { format = "svg", mm = 175, width = mm * PIXELS_A_MM, title = "", byline = "", grey = false, dpi = 600 } = {}) {
    const ink = grey ? "#000000" : INK;
    const { data, layout } = styled(grey ? inGrey(chart) : chart, width, { ...PAPER, ink });
    const address = await Plotly.toImage({ data, layout }, { format: "svg", width: layout.width, height: layout.height });
    const drawn = new DOMParser().parseFromString(decodeURIComponent(address.slice(address.indexOf(",") + 1)), "image/svg+xml");
    const svg = drawn.documentElement;
    const add = (name, attributes) => {
      const element = drawn.createElementNS(svg.namespaceURI, name);
      for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
      return element;
    };
    const room = layout.width - 32;
    const notes = [layout.meta?.note ?? "", byline].flatMap((text) => textLines(text, room, PAPER.size, 400));
    const heading = title ? [...textLines(title, room, 16, 700), ...notes] : [];
    const top = heading.length ? 20 * heading.length + 10 : 0;
    const height = Math.round(layout.height + top);
    heading.forEach(({ line, size, weight }, row) => {
      const font = { "font-family": PAPER.family, "font-size": size, "font-weight": weight, fill: ink };
      svg.appendChild(add("text", { x: 8, y: 20 * (row + 1) - top, ...font })).textContent = line;
    });
    svg.prepend(add("rect", { y: -top, width: layout.width, height, fill: PAPER.ground }));
    const tall = (mm * height) / layout.width;
    svg.setAttribute("viewBox", `0 ${-top} ${layout.width} ${height}`);
    svg.setAttribute("width", `${mm}mm`);
    svg.setAttribute("height", `${tall}mm`);
    const url = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    if (format === "svg") return { url, width: layout.width, height };
    const picture = Object.assign(new Image(), { src: url });
    await picture.decode();
    // Browsers refuse a taller canvas.
    const dots = Math.min(dpi / 25.4, 16_000 / tall);
    const canvas = Object.assign(document.createElement("canvas"), { width: Math.round(mm * dots), height: Math.round(tall * dots) });
    canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
    return { url: withResolution(canvas.toDataURL("image/png"), dots), width: layout.width, height };
  }

  /** The chart at the width of `element`, and in its font and colours. */
  function fitted(element, chart) {
    const style = getComputedStyle(element);
    return styled(chart, element.clientWidth, { ink: style.color, ground: style.outlineColor, family: style.fontFamily, size: parseFloat(style.fontSize) });
  }

  /** The chart's note and its Download button. `ready` resolves once Plotly has loaded. */
  function footer(chart, title, byline, ready = async () => {}) {
    const options = (names) => names.map((name) => `<option>${name}</option>`).join("");
    const element = Object.assign(document.createElement("div"), { className: "chart-footer" });
    element.innerHTML = `<span></span><button type="button" aria-expanded="false">Download</button>
      <form hidden>
        <label>Format <select name="format">${options(["PNG", "SVG"])}</select></label>
        <label>Width <select name="columns">${options(Object.keys(COLUMNS).reverse())}</select></label>
        <label><input type="checkbox" name="grey"> Black and white</label>
        <label><input type="checkbox" name="titled" checked> Title and notes</label>
        <button>Save image</button>
      </form>`;
    const [note, opener, form] = element.children;
    note.textContent = chart.layout.meta?.note ?? "";
    opener.ariaLabel = `Download chart: ${title}`;
    opener.onclick = () => (opener.ariaExpanded = !(form.hidden = !form.hidden));
    form.onsubmit = async (event) => {
      event.preventDefault();
      const format = form.elements.format.value.toLowerCase();
      await ready();
      const { columns, grey, titled } = form.elements;
      const { url } = await image(chart, { format, title: titled.checked ? title : "", byline, mm: COLUMNS[columns.value], grey: grey.checked });
      Object.assign(document.createElement("a"), { href: url, download: `${title}.${format}` }).click();
    };
    return element;
  }

  return { fitted, image, footer };
})();
