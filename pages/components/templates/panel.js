// Streamlit runs this from a blob, which has no address for a relative import to start from.
const { render } = await import(new URL("ui/panel.js", document.baseURI));
export default render;
