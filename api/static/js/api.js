// Requests to the public API. Each is retried through an outage, until its screen is closed.

import { toHex } from "./audit/hashing.js";
import { reportOutage } from "./alerts.js";
import { sleep } from "./sleep.js";
import { language, say } from "./i18n.js";

export const TIMEOUT_MS = 10_000;
// A socket or a stream is given up after two and a half of the server's heartbeats with no data.
export const SILENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 3000;

const REFUSALS_OF_A_TOKEN = ["not_a_player", "wrong_token", "no_such_table", "banned"];
// These come as a 503, but do not pass by themselves.
const DAMAGED = ["table_unreadable", "history_unreadable"];

export const WENT_WRONG = say(
  "Something went wrong. Reload the page.",
  "Algo ha fallado. Recarga la página.",
);
const KEPT_OUT = say(
  "The network or the server does not let this through. Reload the page, or tell its operator.",
  "La red o el servidor no deja pasar esto. Recarga la página, o avisa a su operador.",
);
// For an answer with no words for a person, such as a proxy's own error page.
const BY_STATUS = {
  401: KEPT_OUT,
  403: KEPT_OUT,
  404: say(
    "There is nothing at this address. Check the link.",
    "No hay nada en esta dirección. Revisa el enlace.",
  ),
  413: say(
    "That is too large for this server. Send something shorter.",
    "Eso es demasiado grande para este servidor. Envía algo más corto.",
  ),
  429: say(
    "The server is being asked too much. Wait a minute and try again.",
    "El servidor recibe demasiadas peticiones. Espera un minuto y vuelve a intentarlo.",
  ),
};

// Counted from performance.now(), which does not jump when this device's clock is set.
let clockOffset = performance.timeOrigin;

/** A refusal, whose message is a sentence for the player. */
export class Problem extends Error {
  constructor({ detail, code, notice }) {
    super(detail);
    Object.assign(this, { code, notice });
  }
}

/** A failure that may pass. Its message is the server's own account, if it gave one. */
class Outage extends Error {}

/** A problem's own `detail` is for programmers, and is never shown. */
export function errorFor({ status, code, message, notice }) {
  if (status > 501 && !DAMAGED.includes(code)) return new Outage(code && message);
  const detail = code && message ? message.replace(/[^.?!]$/, "$&.") : BY_STATUS[status];
  return new Problem({ detail: detail ?? WENT_WRONG, code, notice });
}

export function serverTime() {
  return performance.now() + clockOffset;
}

/** Moves the estimate of the server's clock forward if an event is stamped later than it. */
export function advanceServerTime(stamp) {
  clockOffset += Math.max(0, Date.parse(stamp) - serverTime()) || 0;
}

export function randomHex(bytes) {
  return toHex(crypto.getRandomValues(new Uint8Array(bytes)));
}

export class Api {
  constructor(signal, token = null) {
    this.signal = signal;
    this.token = token;
  }

  get(path, query = {}) {
    return this.json("GET", withQuery(path, query));
  }

  post(path, body = {}) {
    return this.json("POST", path, body);
  }

  async json(method, path, body, headers) {
    return JSON.parse((await this.text(method, path, JSON.stringify(body), { headers })) || "null");
  }

  /** Every item of a list that comes in pages. */
  async all(path, name, query = {}) {
    const items = [];
    for (let after = query.after ?? 0; after !== null;) {
      const page = await this.get(path, { ...query, after, limit: 1000 });
      items.push(...page[name]);
      after = page.next;
    }
    return items;
  }

  text(method, path, body, { headers: given, timeout = TIMEOUT_MS } = {}) {
    // One key for all the tries, so that a move is made once however often it is sent.
    const headers = { ...(method === "POST" && { "Idempotency-Key": randomHex(16) }), ...given };
    return this.retry(async () => {
      const signal = AbortSignal.any([this.signal, AbortSignal.timeout(timeout)]);
      return (await this.open(path, { method, body, headers, signal })).text();
    });
  }

  async retry(attempt) {
    for (let pause = 250; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        const result = await attempt();
        this.signal.throwIfAborted();
        return result;
      } catch (error) {
        if (error instanceof Problem || this.signal.aborted) throw error;
        reportOutage(true, error instanceof Outage ? error.message : "");
        await sleep(pause, this.signal);
      }
    }
  }

  async open(path, request) {
    const headers = { "Accept-Language": language, ...request.headers };
    if (this.token) headers.Authorization = `Bearer ${this.token}`;
    const response = await fetch(`v1/${path}`, { ...request, headers });
    const error = response.ok ? null : errorFor(await problemIn(response));
    if (!(error instanceof Outage)) reportOutage(false);
    if (this.token && REFUSALS_OF_A_TOKEN.includes(error?.code)) {
      dispatchEvent(new CustomEvent("tokenrefused", { detail: this.token }));
    }
    if (error) throw error;
    const told = Date.parse(response.headers.get("Tapete-Time"));
    if (told) clockOffset = told - performance.now();
    return response;
  }
}

/** For `catch`: a refusal with one of these codes becomes null. */
export function ignoring(...codes) {
  return (error) => (codes.includes(error.code) ? null : Promise.reject(error));
}

async function problemIn(response) {
  return { ...(await response.json().catch(() => null)), status: response.status };
}

export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}
