// Chat messages as the seats and the arbiter see them.

import { ignoring } from "../api.js";
import { h } from "../dom.js";
import { nameOf, say } from "../i18n.js";

export const CHAT_TITLE = "Chat";

/** A chat that is damaged, or has gone with its table or seat, spoils no screen. */
export async function readChat(api, id, after = 0) {
  const messages = api.all(`tables/${id}/chat`, "messages", { after });
  return (await messages.catch(ignoring("table_unreadable", "table_deleted", "seats_only"))) ?? [];
}

/** `view` may be older or newer than the message, so the message has the last word on its name. */
export function messageLine(view, { id, seat, name, left, text }, before) {
  const isSeated = !left && view.seats[seat].name === name;
  const author = isSeated ? nameOf(view, seat) : name;
  const note = left && say(" (has left)", " (se fue)");
  return h(
    "p",
    { "data-key": id },
    before,
    h(isSeated ? `b.side-${view.seats[seat].side}` : "b", h("bdi", author), note, ": "),
    h("bdi", text),
  );
}

export function messageList(...lines) {
  return h("div.messages", { role: "log", tabindex: 0, "aria-label": CHAT_TITLE }, lines);
}
