// A table's commands as they happen, each with the view that it left.

import { advanceServerTime, withQuery } from "../api.js";
import { hasEnded } from "../seating.js";

// Two and a half heartbeats.
const IDLE_TIMEOUT_MS = 25_000;
// A longer backlog is shown as one step.
const MAX_COMMANDS_SHOWN = 12;

/** Gives `receive` each `{events, view}` after `view`, through any outage, until the table ends. */
export async function follow(api, view, receive) {
  const path = `tables/${view.id}`;
  await api.retry(async () => {
    let events = [];
    const address = withQuery(`${path}/stream`, { after: view.seq, names: true });
    for await (const [name, data] of messages(api, address)) {
      if (name === "ruling") continue;
      if (name !== "view") events.push(data);
      else if (events.length) {
        advanceServerTime(events.at(-1).at);
        for (const step of await steps(api, path, events, data)) receive(step);
        [view, events] = [data, []];
      }
    }
    if (!hasEnded(view)) throw new Error("The stream ended before the table");
  });
}

/** A batch has one view for all its commands. The replay has those in between. */
function steps(api, path, events, view) {
  const commands = [];
  for (const event of events) {
    if (event.actor !== "table" || !commands.length) commands.push([]);
    commands.at(-1).push(event);
  }
  if (commands.length > MAX_COMMANDS_SHOWN) return [{ events, view, isCatchUp: true }];
  return Promise.all(
    commands.map(async (each) => {
      const { seq } = each.at(-1);
      return {
        events: each,
        view: seq === view.seq ? view : await api.get(`${path}/replay/${seq}`),
      };
    }),
  );
}

/** Server-sent events, read by hand because EventSource cannot send a token. */
async function* messages(api, address) {
  const idle = new AbortController();
  const startTimer = () => setTimeout(() => idle.abort(), IDLE_TIMEOUT_MS);
  let timer = startTimer();
  try {
    const response = await api.open(address, {
      signal: AbortSignal.any([api.signal, idle.signal]),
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
