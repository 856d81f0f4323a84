// Telling a player who is looking at another tab what has happened at this tab's table.

import { button } from "../dom.js";
import { GAMES } from "../games/index.js";
import { say } from "../i18n.js";
import { HEADLINES } from "../news/notices.js";
import { notify, setOwnAlert } from "../news/title.js";
import { viewShown } from "../news/watch.js";
import { lostSeatNote } from "../seat/lost_seat.js";

/** Returns a function to call with each new view. */
export function turnAlert(signal) {
  let [latest, told, missed] = [];

  function tell() {
    const { id, game, seat, status, to_act, away } = latest;
    const isAway = status === "playing" && away.includes(seat);
    const kind = isAway ? "away" : to_act.includes(seat) ? "turn" : missed;
    document.title = `${GAMES[game].title} · Tapete`;
    setOwnAlert(HEADLINES[kind]);
    if (kind && kind !== told) notify(`${HEADLINES[kind]}: ${GAMES[game].title}`, id);
    told = kind;
  }

  signal.addEventListener("abort", () => setOwnAlert(null));
  addEventListener("focus", () => missed && ((missed = null), tell()), { signal });
  return (view) => {
    if (signal.aborted) return;
    if (!document.hasFocus()) missed = newsIn(latest, view, missed);
    latest = view;
    viewShown(view);
    tell();
  };
}

function newsIn(before, view, earlier) {
  if (!before) return view.seat === null && lostSeatNote(view.id) && "freed";
  if (view.seat === null) return earlier;
  if (view.status === "playing") return before.status === "waiting" ? "started" : earlier;
  if (view.status === "abandoned" && view.round === 0) return "cancelled";
  return view.rematch && (view.rematch === before.rematch ? earlier : "rematch");
}

export function notifyButton() {
  const label = say("Notify me on my turn", "Avísame cuando me toque");
  async function ask({ currentTarget }) {
    await Notification.requestPermission();
    currentTarget.remove();
  }
  return window.Notification?.permission === "default" && button(label, ask);
}
