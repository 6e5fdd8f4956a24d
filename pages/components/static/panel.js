// Shows HTML from the server and sends back what the person does with it.
//
// An element with `data-save="name"` makes an action that must not be lost; `data-do="name"` makes one that
// only changes the view. An action carries the element's other `data-` attributes, its `value`, and `was`,
// the value that it showed before. A form sends its fields. `data-scroll` names an element to bring into
// view afterwards.

import "./history.js";
import { isEdited, morph, shownValue } from "./morph.js";
import { Outbox } from "./outbox.js";
import "./scale.js";

const ACTIVE = "[data-save], [data-do]";
const panels = new WeakMap();

class Panel {
  constructor(root, scope, setStateValue) {
    this.root = root;
    this.scope = scope;
    this.forms = new Map();
    this.closing = new AbortController();
    this.outbox = new Outbox(scope, (actions) => {
      root.classList.toggle("resending", actions[0].id === this.lastSent);
      this.lastSent = actions[0].id;
      // The time makes a resent batch differ from the last, which Streamlit would otherwise drop.
      setStateValue("outbox", { actions, sent: Date.now() });
    });
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal: this.closing.signal });
    on(root, "click", ({ target }) => this.send(target.closest(`button:is(${ACTIVE})`)));
    on(root, "change", ({ target }) => target.type !== "range" && this.send(target.matches(ACTIVE) && target));
    on(root, "input", ({ target }) => this.typed(target));
    on(root, "submit", (event) => this.submit(event));
    on(root, "paste", (event) => this.paste(event));
    if (!scope) return;
    on(document, "keydown", (event) => this.shortcut(event));
    on(window, "online", () => this.outbox.flush());
    // Another tab may have changed the decision.
    on(document, "visibilitychange", () => {
      const typing = [...root.querySelectorAll("input, textarea")].some(isEdited);
      if (!document.hidden && !typing) this.outbox.add({ do: "refresh" }, false);
    });
  }

  send(element, fields = {}) {
    if (!element) return null;
    const { save, ...data } = element.dataset;
    const given = { do: save, ...data, value: element.value, was: shownValue(element), ...fields };
    element.shown = element.value;
    element.actionId = this.outbox.add(given, Boolean(save));
    if (save) this.root.classList.add("unsaved");
    if (data.scroll) this.scrollTarget = data.scroll;
    return element.actionId;
  }

  typed(field) {
    if (field.type === "range") {
      // While a slider is dragged, only its latest position matters.
      this.outbox.waiting.delete(this.unsent);
      const idle = !this.outbox.waiting.size;
      const id = this.send(field);
      this.unsent = idle ? null : id;
    }
    if (field.matches("[data-draft]")) sessionStorage.setItem(this.draftKey(field), field.value);
  }

  draftKey(field) {
    return `ahp-draft:${this.scope}:${field.id}`;
  }

  submit(event) {
    event.preventDefault();
    const form = event.target;
    const fields = Object.fromEntries(new FormData(form));
    const id = this.send(form, { was: "", ...fields });
    form.actionId = null;
    // A one-line form is free at once for the next entry. A longer one keeps its text until it is accepted.
    if (form.querySelector("textarea")) this.forms.set(id, [...form.querySelectorAll("input, textarea")]);
    else form.reset();
  }

  paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (!event.target.matches("[data-paste]") || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    this.send(event.target, { do: "paste", text });
  }

  shortcut(event) {
    const typing = event.composedPath()[0].matches?.("input, textarea");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    this.root.querySelector(`[data-save=${event.shiftKey ? "redo" : "undo"}]`)?.click();
  }

  update({ html, done, failed }) {
    this.outbox.acknowledge(done);
    this.unsent = null;
    for (const id of done.filter((each) => this.forms.has(each))) {
      for (const field of failed.includes(id) ? [] : this.forms.get(id)) {
        field.shown = field.value;
        sessionStorage.removeItem(this.draftKey(field));
      }
      this.forms.delete(id);
    }
    const focusedBefore = this.root.querySelector("[data-focus]");
    morph(this.root, html, (element) => this.outbox.waiting.has(element.actionId));
    for (const field of this.root.querySelectorAll("[data-draft]")) {
      const draft = sessionStorage.getItem(this.draftKey(field));
      if (draft !== null && !isEdited(field)) field.value = draft;
    }
    const toFocus = this.root.querySelector("[data-focus]");
    if (toFocus !== focusedBefore && done.length) toFocus?.focus();
    if (this.scrollTarget && !this.outbox.waiting.size) {
      this.root.querySelector(`#${this.scrollTarget}`)?.scrollIntoView();
      this.scrollTarget = null;
    }
    this.root.classList.toggle("unsaved", this.outbox.waiting.size > 0 && this.root.matches(".unsaved"));
  }

  close() {
    this.outbox.stop();
    this.closing.abort();
    panels.delete(this.root);
  }
}

export function render({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".ahp");
  if (panels.has(root) && panels.get(root).scope !== data.scope) panels.get(root).close();
  if (!panels.has(root)) panels.set(root, new Panel(root, data.scope, setStateValue));
  panels.get(root).update(data);
  return () => panels.get(root)?.close();
}
