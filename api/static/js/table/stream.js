// A table's commands as they happen, each with the view that it left.

import { advanceServerTime, withQuery } from "../api.js";
import { hasEnded } from "../seat/joining.js";
import { sleep } from "../sleep.js";
import { claimLease, leaseSignal } from "./stream_lease.js";

// A stream is given up after two and a half of the server's heartbeats with no data.
const IDLE_TIMEOUT_MS = 25_000;
const POLL_MS = 1500;
// Of a longer backlog, only the latest end of a round is shown as a step of its own.
const MAX_COMMANDS_SHOWN = 12;

/**
 * Gives `receive` each `{events, view}` after `view`, through any outage, and `disputes` their
 * news. A step has no events if it brings only a rematch or a corrected result.
 */
export async function follow(api, view, { receive, disputes }) {
  const path = `tables/${view.id}`;
  const isOver = () => hasEnded(view) && view.rematch;

  async function advance(events, latest) {
    if (events.length) {
      advanceServerTime(events.at(-1).at);
      for (const step of await steps(api, path, events, latest)) receive(step);
    } else if (latest.seq !== view.seq) return;
    else if (JSON.stringify(latest) !== JSON.stringify(view)) receive({ events, view: latest });
    view = latest;
  }

  async function stream(lease) {
    const address = withQuery(`${path}/stream`, { after: view.seq, names: true, rematch: true });
    const events = [];
    try {
      for await (const [name, data] of messages(api, address, lease)) {
        if (name === "view") await advance(events.splice(0), data);
        else if (name === "dispute") await disputes.hear([data]);
        else if (name !== "ruling") events.push(data);
      }
    } catch (error) {
      if (!lease.aborted) throw error;
    }
    if (!lease.aborted && !isOver()) throw new Error("The stream ended before the table");
  }

  async function poll() {
    const latest = await api.get(path);
    const query = { after: view.seq, names: true };
    const events = latest.seq > view.seq ? await api.all(`${path}/events`, "events", query) : [];
    await advance(
      events.filter(({ seq }) => seq <= latest.seq),
      latest,
    );
    await disputes.poll();
    await sleep(POLL_MS, api.signal);
  }

  claimLease();
  for (const use of ["focus", "pointerdown"])
    addEventListener(use, claimLease, { signal: api.signal });
  // A table that has its rematch has no stream, and a ruling may still correct its result.
  const next = () => (isOver() || leaseSignal().aborted ? poll() : stream(leaseSignal()));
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

/** Server-sent events, read by hand because EventSource cannot send a token. */
async function* messages(api, address, lease) {
  const idle = new AbortController();
  const startTimer = () => setTimeout(() => idle.abort(), IDLE_TIMEOUT_MS);
  let timer = startTimer();
  try {
    const response = await api.open(address, {
      signal: AbortSignal.any([api.signal, idle.signal, lease]),
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(timer);
      timer = startTimer();
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop();
      for (const block of blocks) {
        const lines = block.split("\n");
        const value = (name) => lines.find((line) => line.startsWith(name))?.slice(name.length);
        if (value("data: ")) yield [value("event: "), JSON.parse(value("data: "))];
      }
    }
  } finally {
    clearTimeout(timer);
    idle.abort();
  }
}
