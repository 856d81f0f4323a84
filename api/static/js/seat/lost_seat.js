// A seat that was taken away, and what its person is told.

import { ignoring } from "../api.js";
import { say } from "../i18n.js";
import { saveAccess, savedAccess, savedPlayer } from "../storage.js";

export const REMOVED = say(
  "The host has removed you from this table.",
  "El anfitrión te ha quitado de esta mesa.",
);
// A player may have been removed or banned, or have left on another device. This cannot tell which.
const LOST = say(
  "You no longer have a seat here. To play, take a free seat or find another table.",
  "Ya no tienes asiento aquí. Para jugar, ocupa un asiento libre o busca otra mesa.",
);

/** For `catch`: the seat has been left or freed, or this device has been shut out. */
export const isShutOut = ignoring("wrong_token", "not_a_player", "no_such_table");

/** `as` is "guest" or "player", or null once the seat has been left here or taken again. */
export const noteLostSeat = (table, as) => saveAccess(table, { lostSeatAs: as });

/** A guest has one device, and so loses a seat in no other way. */
export const wasRemovedAsGuest = (table) => savedAccess(table).lostSeatAs === "guest";

/** A device that was signed out has not lost the seat, and is told so in other words. */
export function lostSeatNote(table) {
  return { guest: REMOVED, player: savedPlayer() && LOST }[savedAccess(table).lostSeatAs];
}
