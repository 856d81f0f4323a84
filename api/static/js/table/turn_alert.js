// Telling a player who is looking at another tab that it is their turn.

import { button } from "../dom.js";
import { GAMES } from "../games/index.js";
import { say } from "../i18n.js";

const YOUR_TURN = say("Your turn", "Te toca");
const icon = document.querySelector("link[rel=icon]");

/** Returns a function to call with each new view. */
export function turnAlert(signal) {
  let wasDue = false;
  const setIcon = (isDue) => (icon.href = `static/${isDue ? "icon-turn" : "icon"}.svg`);
  signal.addEventListener("abort", () => setIcon(false));
  return (view) => {
    const isDue = view.to_act.includes(view.seat);
    const { title } = GAMES[view.game];
    document.title = [isDue && `● ${YOUR_TURN}`, title, "Tapete"].filter(Boolean).join(" · ");
    if (isDue !== wasDue) setIcon(isDue);
    if (isDue && !wasDue && !document.hasFocus()) notify(`${title}: ${YOUR_TURN}`, view.id);
    wasDue = isDue;
  };
}

function notify(title, tag) {
  if (window.Notification?.permission !== "granted") return;
  try {
    new Notification(title, { tag }).onclick = () => focus();
  } catch {
    // Android allows them only to service workers. The tab's title still tells.
  }
}

export function notifyButton() {
  const label = say("Notify me on my turn", "Avísame cuando me toque");
  async function ask({ currentTarget }) {
    await Notification.requestPermission();
    currentTarget.remove();
  }
  return window.Notification?.permission === "default" && button(label, ask);
}
