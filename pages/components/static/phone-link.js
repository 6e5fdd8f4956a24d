// A phone's line to the server: it delivers answers until they are acknowledged, and hears of any change.

import { Outbox } from "./outbox.js";

const POLL = 4000;
const PATIENCE = 8000;

export class Link {
  online = true;
  #stamp = "";
  #listener;
  #timer;
  #turn = Promise.resolve();
  #queued = 0;

  // `listener(reply)` hears every reply, and an empty one after each failure.
  constructor(listener) {
    this.#listener = listener;
    this.outbox = new Outbox(location.pathname, () => this.#nudge());
    addEventListener("online", () => this.#nudge());
    document.addEventListener("visibilitychange", () => this.#nudge());
  }

  get waiting() {
    return [...this.outbox.waiting.values()];
  }

  // One message at a time, so that an old reply cannot undo a newer one. Each carries all that waits.
  send(fields = {}) {
    this.#queued++;
    this.#turn = this.#turn.then(async () => {
      this.#queued--;
      const reply = await this.#exchange(fields);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => document.hidden || this.#nudge(), POLL);
      return reply;
    });
    return this.#turn;
  }

  #nudge() {
    if (!this.#queued) this.send();
  }

  async #exchange(fields) {
    let reply = {};
    try {
      const response = await fetch(`${location.pathname}/sync`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ stamp: this.#stamp, answers: this.waiting.slice(0, 100), ...fields }),
        signal: AbortSignal.timeout?.(PATIENCE),
      });
      reply = await response.json();
      this.online = true;
    } catch {
      this.online = false;
    }
    this.#stamp = reply.state?.stamp ?? this.#stamp;
    if (reply.done?.length) this.outbox.acknowledge(reply.done);
    this.#listener(reply);
    return reply;
  }
}
