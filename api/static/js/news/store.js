// What is known of each of this browser's live tables, and so what there is to tell of it.
// It is in localStorage, so that every tab has it, and a later visit can see what has changed.

import { nameOf } from "../i18n.js";
import { hasEnded } from "../seat/joining.js";
import { lostSeatNote, noteLostSeat } from "../seat/lost_seat.js";
import { savedPlayer } from "../storage.js";
import { isLeader } from "./lead_tab.js";

const KEY = "tapete.news";
const LOSS_TOLD_MS = 3_600_000;

const changes = new EventTarget();
// Stands in for localStorage in a browser that stores nothing.
let unsaved = null;
let onScreen = null;

const changed = () => changes.dispatchEvent(new Event("change"));

function read() {
  try {
    return JSON.parse(unsaved ?? localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

function write(id, entry) {
  const all = read();
  if (JSON.stringify(all[id]) === JSON.stringify(entry)) return;
  const text = JSON.stringify({ ...all, [id]: entry });
  try {
    localStorage.setItem(KEY, text);
    unsaved = null;
  } catch {
    unsaved = text;
  }
  changed();
}

addEventListener("storage", ({ key }) => key === KEY && changed());

export const onNews = (callback, signal) =>
  changes.addEventListener("change", callback, { signal });

export const tableOnScreen = () => onScreen;
export function setTableOnScreen(id) {
  onScreen = id;
  changed();
}

/** Each has `kind`, which is null if there is nothing to tell, and `player`, null for a guest. */
export const entries = () => Object.values(read());
export const forget = (id) => write(id, undefined);
export const dismiss = (id) => write(id, read()[id] && { ...read()[id], isDismissed: true });

export const noteCheckIn = (id, checkInUntil) =>
  write(id, read()[id] && { ...read()[id], checkInUntil });

export const isInvitation = ({ seats, seat, status }) => status === "waiting" && seats[seat].kept;

/** A row of the player's list has `away` for its own seat, and a view has a list of seats. */
export const isHeldByBot = ({ away, seat }) => away === true || away.includes?.(seat) === true;

/** Takes in a view from a seat, or a row of the player's list. `isNew` if it was streamed. */
export function record(table, { isNew = false } = {}) {
  if (!isLeader()) return;
  const { id, game, status, seats, seat, turn, rematch_of, tournament, match } = table;
  const before = read()[id];
  if (before?.lostAt && hasEnded(table) && id !== onScreen) return;
  if (status === "abandoned" && table.round === 0) return recordLoss(id, "cancelled");
  if (hasEnded(table) || seats[seat].left) return forget(id);
  const isUnseen = before ? before.status === "waiting" || before.hasJustStarted : isNew;
  const hasJustStarted = isUnseen && id !== onScreen && table.round === 1;
  const kind = id === onScreen ? null : kindOf(table, hasJustStarted);
  const people = seats.filter((each) => each.seat !== seat && each.name !== null && !each.bot);
  const isSame = before?.kind === kind && (kind !== "turn" || before.turn === turn);
  write(id, {
    id,
    game,
    status,
    kind,
    rematch_of,
    tournament,
    match,
    checkInUntil: before?.checkInUntil,
    turn: kind === "turn" ? turn : null,
    player: seats[seat].player ?? seats[seat].reserved,
    names: people.map((each) => nameOf(table, each.seat)),
    isKept: isInvitation(table),
    hasJustStarted,
    isDismissed: isSame && before.isDismissed,
  });
}

function kindOf(table, hasJustStarted) {
  if (isInvitation(table) && table.tournament) return "match";
  if (isInvitation(table)) return table.rematch_of ? "rematch" : "invited";
  if (isHeldByBot(table)) return "away";
  if (table.to_act.includes(table.seat)) return "turn";
  return hasJustStarted ? "started" : null;
}

/** The seat is gone. That is news only to somebody who was sitting in it, waiting for the start. */
export function recordLoss(id, kind) {
  const before = read()[id];
  const wasWaiting = before?.status === "waiting" && !before.isKept && id !== onScreen;
  if (!wasWaiting) return forget(id);
  if (kind === "freed") noteLostSeat(id, before.player ? "player" : "guest");
  write(id, { ...before, kind, status: null, isDismissed: false, lostAt: Date.now() });
}

/** For a table that is watched no more. Its screen, in another tab, may have lost the seat. */
export const drop = (id) => (lostSeatNote(id) ? recordLoss(id, "freed") : forget(id));

/** Forgets old losses, those that have been seen, and the tables of a player who has gone. */
export function prune() {
  for (const { id, player, lostAt } of entries()) {
    const isStale = lostAt && (Date.now() - lostAt > LOSS_TOLD_MS || id === onScreen);
    if (isStale || (player && player !== savedPlayer()?.id)) forget(id);
  }
}
