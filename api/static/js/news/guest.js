// A guest has no stream of its own, so the page looks at its latest tables, a few at a time.

import { hasEnded } from "../seat/joining.js";
import { recentSeats, savedAccess, savedJoin, savedSeat, updateSeat } from "../storage.js";
import { isAloneWithBots } from "../table/step_queue.js";
import { BackgroundApi, orNothing } from "./background.js";
import { isAttended } from "./lead_tab.js";
import { drop, entries, forget, isInvitation, record, recordLoss, tableOnScreen } from "./store.js";

const MOST_WATCHED = 12;
const MOST_AT_ONCE = 4;
const FRESH_MS = 2500;
const QUIET_FRESH_MS = 30_000;
const REMATCH_LIKELY_MS = 600_000;
const REMATCH_WATCHED_MS = 86_400_000;

// By table: when it was last asked for, the promise of that `result`, and the last `view` found.
const looks = new Map();
const closedRematches = new Set();

export const guestSeats = () =>
  recentSeats().filter(({ isPlayer, token, refused }) => token && !isPlayer && token !== refused);

/** Ended tables are watched for a while, for a rematch. */
const isWatched = (seat) =>
  !seat.hasEnded || Date.now() - seat.mayRematchSince < REMATCH_WATCHED_MS;

export async function watchGuestTables() {
  const watched = guestSeats().filter(isWatched);
  watched.sort((one, other) => Boolean(one.hasEnded) - Boolean(other.hasEnded));
  const ids = watched.slice(0, MOST_WATCHED).map(({ table }) => table);
  for (const { id, player, lostAt, isKept, rematch_of } of entries())
    if (!player && !lostAt && !ids.includes(isKept ? rematch_of : id)) drop(id);
  const lookedAt = (id) => looks.get(id)?.at ?? 0;
  const due = ids.filter((id) => id !== tableOnScreen() && !isFresh(id));
  due.sort((one, other) => lookedAt(one) - lookedAt(other));
  await Promise.allSettled(due.slice(0, MOST_AT_ONCE).map(lookAt));
}

/** Stops asking after the rematch of the table `rematch_of`, whose seat has been declined. */
export function closeRematch({ id, rematch_of }) {
  closedRematches.add(id);
  looks.delete(rematch_of);
}

/** The table's own screen has a later view than any look. */
export function sawOnScreen(view) {
  looks.delete(view.id);
  looks.delete(view.rematch_of);
  noteEnd(view);
}

function isFresh(id) {
  const { at = 0, view } = looks.get(id) ?? {};
  return Date.now() - at < (view && isQuiet(view) ? QUIET_FRESH_MS : FRESH_MS);
}

/** Whether nothing is likely to happen there soon. */
function isQuiet(view) {
  if (hasEnded(view)) return Date.now() - Date.parse(view.ended_at) > REMATCH_LIKELY_MS;
  return isAloneWithBots(view) && view.to_act.includes(view.seat) && !view.deadline;
}

/** Returns the `view`, which is null if the seat is gone, and any `rematch` that keeps a seat. */
export function lookAt(id) {
  const last = looks.get(id);
  const isFinal = last?.view && !isWatched(savedSeat(id));
  if (last?.result && (isFinal || isFresh(id))) return last.result;
  const look = { at: Date.now(), view: last?.view };
  looks.set(id, look);
  look.result = read(id, look.view);
  look.result.then(
    ({ view }) => (look.view = view),
    () => (look.result = null),
  );
  return look.result;
}

async function read(id, last) {
  const { token } = savedSeat(id);
  const view = (await lobbyFromOutside(id, last)) ?? (await fromSeat(id, token));
  if (savedSeat(id)?.token !== token) return { view: null };
  if (!view) {
    updateSeat(id, { refused: token });
    recordLoss(id, "freed");
    return { view };
  }
  const rematch = await rematchOf(view, token);
  noteEnd(view);
  record(view);
  for (const each of entries())
    if (each.isKept && each.rematch_of === id && each.id !== rematch?.id) forget(each.id);
  if (rematch) record(rematch);
  return { view, rematch };
}

const fromSeat = (id, token) => new BackgroundApi(token).get(`tables/${id}`).catch(orNothing);

/** A seat's token shows its holder as present, so it is not sent to the lobby of one who is not. */
async function lobbyFromOutside(id, last) {
  if (isAttended() || last?.status !== "waiting") return null;
  const { invitation } = savedAccess(id);
  if (last.private && !invitation) return last;
  const view = await new BackgroundApi(invitation).get(`tables/${id}`).catch(orNothing);
  const isStillSeated = view?.status === "waiting" && view.seats[last.seat].name !== null;
  return isStillSeated ? { ...view, seat: last.seat } : null;
}

async function rematchOf({ rematch: id, seat }, token) {
  // The old token is refused there once the seat has been taken or declined.
  const isBeingAnswered = id === tableOnScreen() || savedJoin(id) || savedSeat(id);
  if (!id || isBeingAnswered || closedRematches.has(id)) return null;
  const view = await fromSeat(id, token);
  if (view && isInvitation({ ...view, seat })) return { ...view, seat };
  closedRematches.add(id);
  return null;
}

function noteEnd(view) {
  const seat = savedSeat(view.id);
  if (!hasEnded(view) || !seat || seat.isPlayer || seat.hasEnded) return;
  const mayRematchSince = view.round > 0 && !isAloneWithBots(view) && Date.parse(view.ended_at);
  updateSeat(view.id, { hasEnded: true, mayRematchSince });
}
