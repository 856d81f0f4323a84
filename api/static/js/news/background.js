// Requests that nobody is waiting for. Each is tried once, and none touches the outage line.

import { Problem, TIMEOUT_MS, errorFor } from "../api.js";

const REFUSALS = [401, 403, 404, 501];

export class BackgroundApi {
  constructor(token, signal = new AbortController().signal) {
    Object.assign(this, { token, signal });
  }

  async get(path) {
    const signal = AbortSignal.any([this.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    return (await this.open(path, { signal })).json();
  }

  /** Throws a `Problem` only for a refusal that asking again would not change. */
  async open(path, request) {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    const response = await fetch(`v1/${path}`, { ...request, headers });
    if (response.ok) return response;
    const problem = await response.json();
    const isFinal = REFUSALS.includes(response.status) && problem.code;
    throw isFinal ? errorFor(problem) : new Error(`HTTP ${response.status}`);
  }
}

/** For `catch`: a refusal becomes null. */
export const orNothing = (error) => (error instanceof Problem ? null : Promise.reject(error));
