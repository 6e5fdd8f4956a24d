// Each chart becomes a vector image, which scales to a phone or a printed page without being laid out again.
for (const figure of document.querySelectorAll("figure")) {
  const chart = JSON.parse(figure.querySelector("script").textContent);
  const size = { width: 760, height: chart.layout.height };
  const image = figure.appendChild(Object.assign(new Image(size.width, size.height), { alt: figure.dataset.title }));
  Plotly.toImage(chart, { ...size, format: "svg" }).then((address) => (image.src = address));
  for (const format of ["png", "svg"]) {
    const button = figure.appendChild(document.createElement("button"));
    button.textContent = `Save as ${format.toUpperCase()}`;
    const scale = format === "png" ? 3 : 1;
    button.onclick = () => Plotly.downloadImage(chart, { ...size, format, scale, filename: figure.dataset.title });
  }
}
