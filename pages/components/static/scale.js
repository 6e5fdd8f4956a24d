// <saaty-scale first="A" second="B" value="6">: one pair's two-sided control.
//
// `value` is the step: 8 is "first, 9×", 0 is equal, −8 is "second, 9×", and empty is unanswered. A change
// fires `change`. The words come from the server: `sentence` for the saved value, and the nearest
// `data-sentences` (one template per step, from −8) while the person moves or is offline.

const STEPS = Array.from({ length: 17 }, (_, index) => 8 - index);

const style = new CSSStyleSheet();
style.replaceSync(`
  :host { display: block; }
  .names { display: flex; justify-content: space-between; gap: 1rem; font-weight: 600; line-height: 1.2; }
  .names span { flex: 1; overflow-wrap: anywhere; align-self: end; }
  .names span + span { text-align: right; }
  .track {
    display: flex; margin: 0.3rem 0 0.15rem; height: var(--scale-height, 2.1rem); border-radius: 8px;
    background: var(--card); border: 1px solid var(--line); cursor: pointer; touch-action: pan-y;
    user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent;
  }
  .track.open { border: 1px dashed var(--quiet); background: none; }
  .track:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
  .track span { flex: 1; display: grid; place-items: center; font-size: 0.85rem; color: var(--quiet); }
  .track span:nth-child(9) { font-weight: 700; border-inline: 1px solid var(--line); }
  .track .passed { background: color-mix(in srgb, var(--side) 28%, transparent); color: var(--ink); }
  .track .chosen {
    background: var(--ink); color: var(--paper); font-weight: 700; font-size: 1rem; border-radius: 6px;
    box-shadow: 0 0 0 2px var(--side);
  }
  @media (hover: hover) { .track span:not(.chosen):hover { background: var(--line); color: var(--ink); } }
  @media (pointer: coarse) { .track { height: var(--scale-height, 2.75rem); } }
  .reading { display: flex; justify-content: space-between; align-items: start; gap: 0.5rem; min-height: 1.5rem; }
  .sentence { color: var(--quiet); font-size: var(--sentence-size, 0.9rem); overflow-wrap: anywhere; }
  button { all: unset; cursor: pointer; color: var(--quiet); font-size: 0.85rem; padding: 0.15rem 0.3rem; white-space: nowrap; }
  button:hover { text-decoration: underline; }
  button[hidden] { display: none; }
  :host([disabled]) .track { pointer-events: none; }
`);

const template = document.createElement("template");
template.innerHTML = `
  <div class="names" aria-hidden="true"><span></span><span></span></div>
  <div class="track" role="slider" tabindex="0" aria-valuemin="-8" aria-valuemax="8">
    ${STEPS.map((step) => `<span>${Math.abs(step) + 1}</span>`).join("")}
  </div>
  <div class="reading"><span class="sentence"></span><button tabindex="-1">Clear</button></div>`;

class SaatyScale extends HTMLElement {
  static observedAttributes = ["first", "second", "value", "sentence", "disabled"];
  #preview = null;
  #track;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [style];
    root.append(template.content.cloneNode(true));
    const track = (this.#track = root.querySelector(".track"));
    track.onpointerdown = (event) => {
      if (event.button) return;
      track.setPointerCapture(event.pointerId);
      this.#show(this.#stepAt(event));
    };
    track.onpointermove = (event) => this.#preview !== null && this.#show(this.#stepAt(event));
    track.onpointerup = (event) => this.#preview !== null && this.#choose(this.#stepAt(event));
    // The browser took the touch over to scroll the page.
    track.onpointercancel = () => this.#show(null);
    track.onkeydown = (event) => this.#press(event);
    root.querySelector("button").onclick = () => this.#choose("");
  }

  get value() {
    return this.getAttribute("value") ?? "";
  }

  connectedCallback() {
    this.#show(null);
  }

  attributeChangedCallback() {
    if (this.#track.hasAttribute("aria-label")) this.#show(this.#preview);
  }

  #stepAt({ clientX }) {
    const { left, width } = this.#track.getBoundingClientRect();
    return STEPS[Math.min(Math.max(Math.floor(((clientX - left) / width) * STEPS.length), 0), STEPS.length - 1)];
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.hasAttribute("disabled")) return;
    const now = Math.round(Number(this.value));
    const moves = { ArrowLeft: now + 1, ArrowDown: now + 1, ArrowRight: now - 1, ArrowUp: now - 1, Home: 8, End: -8 };
    if (event.key in moves) this.#choose(Math.min(Math.max(moves[event.key], -8), 8));
    else if (/^[1-9]$/.test(event.key)) this.#choose((now < 0 ? -1 : 1) * (event.key - 1));
    else if (event.key === "Delete" || event.key === "Backspace") this.#choose("");
    else if (event.key === "Enter") this.closest("form")?.requestSubmit();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #choose(step) {
    this.#preview = null;
    if (String(step) === this.value) return this.#show(null);
    this.shown = this.value;
    this.removeAttribute("sentence");
    this.setAttribute("value", step);
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #show(preview) {
    this.#preview = preview;
    const names = { first: this.getAttribute("first"), second: this.getAttribute("second") };
    const step = preview ?? (this.value === "" ? null : Math.min(Math.max(Math.round(this.value), -8), 8));
    const sentence = (preview === null && this.getAttribute("sentence")) || this.#sentence(step, names);
    const [first, second] = this.shadowRoot.querySelector(".names").children;
    first.textContent = names.first;
    second.textContent = names.second;
    this.shadowRoot.querySelector(".sentence").textContent = sentence;
    const clear = this.shadowRoot.querySelector("button");
    clear.hidden = step === null || this.hasAttribute("disabled");
    const track = this.#track;
    track.classList.toggle("open", step === null);
    track.style.setProperty("--side", step ? `var(--${step > 0 ? "first" : "second"}, var(--accent))` : "var(--quiet)");
    track.ariaLabel = `${names.first} against ${names.second}`;
    track.ariaValueNow = -(step ?? 0);
    track.ariaValueText = sentence;
    track.ariaDisabled = this.hasAttribute("disabled");
    STEPS.forEach((each, index) => {
      const passed = step !== null && each * step >= 0 && Math.abs(each) < Math.abs(step);
      track.children[index].className = each === step ? "chosen" : passed ? "passed" : "";
    });
  }

  #sentence(step, names) {
    const templates = JSON.parse(this.closest("[data-sentences]")?.dataset.sentences ?? "[]");
    return (templates.at(step === null ? -1 : step + 8) ?? "").replace(/\{(first|second)\}/g, (_, side) => names[side]);
  }
}

customElements.define("saaty-scale", SaatyScale);
