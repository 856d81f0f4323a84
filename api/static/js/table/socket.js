// A table's WebSocket: the messages that arrive on it, and the answers to a seat's commands.

import { reportOutage } from "../alerts.js";
import { Problem, SILENCE_MS, TIMEOUT_MS, errorFor } from "../api.js";
import { language } from "../i18n.js";

// A device that wakes has missed a heartbeat if it has heard nothing for this long.
const MISSED_HEARTBEAT_MS = SILENCE_MS / 2;

export class TableSocket {
  #connection = null;
  #commandsSent = 0;

  constructor(api, id) {
    Object.assign(this, { api, id });
  }

  /** Opens a connection, and yields its updates and news until it is lost. None, if it cannot. */
  async *messages(following) {
    const { token, signal } = this.api;
    const hello = { type: "hello", token, language, heartbeats: true, ...following };
    signal.throwIfAborted();
    const connection = (this.#connection = new Connection(`v1/tables/${this.id}/socket`, hello));
    signal.addEventListener("abort", () => connection.close(), { signal: connection.closed });
    try {
      for (let message; (message = await connection.until(() => connection.inbox.shift()));) {
        signal.throwIfAborted();
        // A tab that was frozen while it connected is late with its hello.
        if (message.problem?.code === "no_hello") return;
        if (message.type === "refused") throw errorFor(message.problem);
        reportOutage(false);
        yield message;
      }
    } finally {
      connection.close();
    }
  }

  /** The command's receipt; or null if no socket is open, or if its fate is unknown. */
  async send(command) {
    const connection = this.#connection;
    if (!connection?.view) return null;
    const id = `${++this.#commandsSent}`;
    connection.send({ type: "command", id, ...command });
    const answer = await connection.soon(() => connection.answer?.id === id && connection.answer);
    if (answer?.type === "done") return answer.receipt ?? {};
    const error = answer && errorFor(answer.problem);
    if (error instanceof Problem) throw error;
    return null;
  }

  /** A view that has reached an event; or null if the connection is lost first. */
  viewAfter(seq) {
    const connection = this.#connection;
    return connection.soon(() => connection.view?.seq >= seq && connection.view);
  }
}

class Connection {
  inbox = [];
  // The latest of each. A seat sends one command at a time.
  view = null;
  answer = null;
  #socket = null;
  #closing = new AbortController();
  closed = this.#closing.signal;
  #changed = new EventTarget();
  #heardAt = Date.now();
  #silence = setTimeout(() => this.close(), TIMEOUT_MS);

  constructor(path, hello) {
    try {
      this.#socket = new WebSocket(new URL(path, document.baseURI).href.replace("http", "ws"));
    } catch {
      // Some browsers throw where their policy forbids the socket.
      this.close();
      return;
    }
    const on = (target, name, act) => target.addEventListener(name, act, { signal: this.closed });
    on(this.#socket, "open", () => this.send(hello));
    on(this.#socket, "message", ({ data }) => this.#receive(JSON.parse(data)));
    on(this.#socket, "close", () => this.close());
    on(window, "online", () => this.close());
    // Timers stand still while a device sleeps, and the date does not.
    on(document, "visibilitychange", () => {
      if (Date.now() - this.#heardAt > MISSED_HEARTBEAT_MS) this.close();
    });
  }

  send(message) {
    if (this.#socket.readyState === this.#socket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Does not wait for the server's reply, which a dead connection never brings. */
  close() {
    clearTimeout(this.#silence);
    this.#closing.abort();
    this.#socket?.close();
    this.#changed.dispatchEvent(new Event("change"));
  }

  /** What `find` gives, once it gives something; or null if the connection closes first. */
  async until(find) {
    for (;;) {
      const found = find();
      if (found || this.closed.aborted) return found || null;
      await new Promise((wake) => this.#changed.addEventListener("change", wake, { once: true }));
    }
  }

  /** As `until`, for something that is due, without which the connection is taken for dead. */
  soon(find) {
    const timer = setTimeout(() => this.close(), TIMEOUT_MS);
    return this.until(find).finally(() => clearTimeout(timer));
  }

  #receive(message) {
    this.#heardAt = Date.now();
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.close(), SILENCE_MS);
    this.view = message.view ?? this.view;
    if (["done", "refused"].includes(message.type) && message.id !== null) this.answer = message;
    else this.inbox.push(message);
    this.#changed.dispatchEvent(new Event("change"));
  }
}
