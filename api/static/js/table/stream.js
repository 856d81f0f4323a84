// Server-sent events, read by hand because EventSource cannot send a token.

import { SILENCE_MS } from "../api.js";

/** Yields each `[name, data]` until the stream ends, falls silent or is stopped. */
export async function* streamMessages(api, address, stop) {
  for await (const batch of streamBatches(api, address, stop)) yield* batch;
}

/** Yields the messages that arrive together. A heartbeat has none. */
export async function* streamBatches(api, address, stop) {
  const idle = new AbortController();
  const startTimer = () => setTimeout(() => idle.abort(), SILENCE_MS);
  let timer = startTimer();
  try {
    const response = await api.open(address, {
      signal: AbortSignal.any([api.signal, idle.signal, stop]),
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(timer);
      timer = startTimer();
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop();
      yield blocks.map(messageIn).filter(Boolean);
    }
  } finally {
    clearTimeout(timer);
    idle.abort();
  }
}

function messageIn(block) {
  const lines = block.split("\n");
  const value = (name) => lines.find((line) => line.startsWith(name))?.slice(name.length);
  return value("data: ") && [value("event: "), JSON.parse(value("data: "))];
}
