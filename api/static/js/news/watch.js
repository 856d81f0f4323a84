// Watching this browser's tables from whatever screen is shown.

import { lostSeatNote } from "../seat/lost_seat.js";
import { onPlayerChange, savedPlayer } from "../storage.js";
import { showNews } from "./bar.js";
import { sawOnScreen, watchGuestTables } from "./guest.js";
import { contendForLead, isLeader } from "./lead_tab.js";
import { PlayerWatch } from "./player.js";
import { forget, onNews, prune, record, setTableOnScreen, tableOnScreen } from "./store.js";

const TICK_MS = 3000;

let player = null;
let viewOnScreen = null;
let isShowing = false;

export function watchTables() {
  const keepLead = contendForLead(() => tick());
  onPlayerChange(() => tick());
  setInterval(() => (keepLead(), tick()), TICK_MS);
}

/** `table` is the id of the table that the new screen plays or watches, or null. */
export function screenChanged(table) {
  const hasLeftTable = tableOnScreen() !== null && tableOnScreen() !== table;
  viewOnScreen = null;
  setTableOnScreen(table);
  tick(hasLeftTable);
}

/** Call it with each new view of the table on screen. */
export function viewShown(view) {
  viewOnScreen = view.seat === null ? null : view;
  if (!viewOnScreen) return;
  sawOnScreen(view);
  record(view);
}

async function tick(isUrgent = false) {
  const saved = isLeader() ? savedPlayer() : null;
  if (saved?.token !== player?.token) {
    player?.stop();
    player = saved && new PlayerWatch(saved);
  }
  if (!isLeader()) return;
  prune();
  if (viewOnScreen) record(viewOnScreen);
  else if (lostSeatNote(tableOnScreen())) forget(tableOnScreen());
  await Promise.all([watchGuestTables(), player?.tick(isUrgent)]);
  // What an earlier visit stored is not shown until it has been checked.
  if (isShowing) return;
  isShowing = true;
  onNews(showNews);
  showNews();
}
