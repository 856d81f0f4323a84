// Who is at the table that is on screen. The marks keep themselves up to date, with no redraw.

import { fitCards } from "../board/fit.js";
import { h, show } from "../dom.js";
import { say } from "../i18n.js";

// By seat, or empty until the server has said.
let present = [];

/** A listener for `follow`. */
export function presenceWatch(api, id) {
  function hear(messages) {
    if (api.signal.aborted) return;
    present = messages.at(-1).seats;
    for (const mark of document.querySelectorAll(".presence")) show(mark, words(mark.dataset.seat));
    document.querySelectorAll(".felt").forEach(fitCards);
  }
  api.signal.addEventListener("abort", () => (present = []));
  return { hear, poll: async () => hear([await api.get(`tables/${id}/presence`)]) };
}

/** Only another person's seat has one. */
export function presenceMark(view, seat) {
  const { name, bot, left } = view.seats[seat];
  const isPerson = name !== null && !bot && !left && seat !== view.seat;
  return isPerson && h("small.presence", { "data-seat": seat }, words(seat));
}

function words(seat) {
  if (present[seat] === undefined) return null;
  return present[seat]
    ? h("i.here", h("i", say("online", "en línea")))
    : h("i.gone", say("offline", "sin conexión"));
}
