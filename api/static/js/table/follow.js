// A table's commands as they happen, each with the view that it left.

import { TIMEOUT_MS, advanceServerTime, withQuery } from "../api.js";
import { sleep } from "../sleep.js";
import { streamMessages } from "./stream.js";
import { claimLease, leaseSignal } from "./stream_lease.js";

const RECONNECT_MS = 250;
const LONGEST_PROBE_PAUSE_MS = 60_000;
const POLL_MS = 1500;
// Of a longer backlog, only the latest end of a round is shown as a step of its own.
const MAX_COMMANDS_SHOWN = 12;

/**
 * Gives `receive` each `{events, view}` after `view`, through any outage. A step has no events if
 * it brings only a rematch or a corrected result.
 *
 * `asides` has a listener for each other type of message. Its `hear` is given a list of them, and
 * its `poll` is called whenever some may have been missed.
 */
export async function follow(api, view, { socket, receive, asides }) {
  const path = `tables/${view.id}`;
  const following = () => ({ after: view.seq, names: true, stay: true });
  const pollAsides = () => Promise.all(Object.values(asides).map((each) => each.poll()));

  async function advance(events, latest) {
    if (events.length) {
      advanceServerTime(events.at(-1).at);
      for (const step of await steps(api, path, events, latest)) receive(step);
    } else if (latest.seq !== view.seq) return;
    else if (JSON.stringify(latest) !== JSON.stringify(view)) receive({ events, view: latest });
    view = latest;
  }

  /** Follows one connection of the socket, and says whether it opened. */
  async function listen() {
    const events = [];
    let hasOpened = false;
    for await (const message of socket.messages(following())) {
      if (!hasOpened) await pollAsides();
      hasOpened = true;
      await asides[message.type]?.hear([message]);
      if (message.type !== "update") continue;
      events.push(...message.events);
      if (message.view) await advance(events.splice(0), message.view);
    }
    return hasOpened;
  }

  async function stream(stop) {
    const address = withQuery(`${path}/stream`, following());
    const events = [];
    let hasOpened = false;
    try {
      for await (const [name, data] of streamMessages(api, address, stop)) {
        if (!hasOpened) await pollAsides();
        hasOpened = true;
        if (name === "view") await advance(events.splice(0), data);
        else if ("data" in data) events.push(data);
        else await asides[name]?.hear([data]);
      }
    } catch (error) {
      if (!stop.aborted) throw error;
    }
    if (!stop.aborted) throw new Error("The stream ended");
  }

  async function poll() {
    const latest = await api.get(path);
    const query = { after: view.seq, names: true };
    const events = latest.seq > view.seq ? await api.all(`${path}/events`, "events", query) : [];
    await advance(
      events.filter(({ seq }) => seq <= latest.seq),
      latest,
    );
    await pollAsides();
    await sleep(POLL_MS, api.signal);
  }

  /** Resolves once the server says anything on a socket. */
  async function probe(signal) {
    for (let pause = 1000; ; pause = Math.min(2 * pause, LONGEST_PROBE_PAUSE_MS)) {
      await sleep(pause, signal);
      for await (const message of socket.messages({ stay: true })) return message;
    }
  }

  /** Follows by HTTP until a socket can be opened. */
  async function fallBack() {
    const ended = new AbortController();
    const signal = AbortSignal.any([api.signal, ended.signal]);
    const end = () => ended.abort();
    probe(signal).then(end, end);
    claimLease();
    for (const use of ["focus", "pointerdown"]) addEventListener(use, claimLease, { signal });
    try {
      while (!signal.aborted)
        await (leaseSignal().aborted ? poll() : stream(AbortSignal.any([leaseSignal(), signal])));
    } finally {
      end();
    }
  }

  async function next() {
    const hasOpened = await listen();
    // This fails in an outage, which is no reason to fall back. It also resets the server's time.
    const signal = AbortSignal.any([api.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    await (await api.open(path, { signal })).text();
    return hasOpened ? sleep(RECONNECT_MS, api.signal) : fallBack();
  }

  for (;;) await api.retry(next);
}

/** Splits a batch into commands. It has only the last view, so the others come from the replay. */
function steps(api, path, events, view) {
  let commands = [];
  for (const event of events) {
    if (event.actor !== "table" || !commands.length) commands.push([]);
    commands.at(-1).push(event);
  }
  let shown = commands;
  if (commands.length > MAX_COMMANDS_SHOWN) {
    const at = commands.findLastIndex((each) => each.some(({ type }) => type === "round_ended"));
    shown = [commands[at] ?? []];
    const parts = [
      commands.slice(0, Math.max(0, at)).flat(),
      shown[0],
      commands.slice(at + 1).flat(),
    ];
    commands = parts.filter((each) => each.length);
  }
  return Promise.all(
    commands.map(async (each) => {
      const { seq } = each.at(-1);
      return {
        events: each,
        view: seq === view.seq ? view : await api.get(`${path}/replay/${seq}`),
        isCatchUp: !shown.includes(each),
      };
    }),
  );
}
