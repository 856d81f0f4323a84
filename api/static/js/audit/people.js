// Who sat where, as a record and its case file have it.

import { say } from "../i18n.js";

const MOST_SEATS = 8;

/** `{seats}`, as much of a view as `nameOf` needs, and `sideName` if given the `sides`. */
export function seatingOf({ events }, names = {}, sides = MOST_SEATS) {
  const { seats: count, bots } = events[0].data;
  const seats = Array.from({ length: Math.min(count, MOST_SEATS) }, (_, seat) => ({
    seat,
    side: seat % sides,
    name: bots[seat] && "Bot",
    bot: bots[seat],
  }));
  for (const { type, data } of events) {
    const seat = seats[data?.seat] ?? {};
    if (type === "bot_seated") Object.assign(seat, { name: "Bot", bot: data.level });
    if (type === "seat_freed") Object.assign(seat, { name: null, player: null });
    if (type === "seat_taken") {
      const name = `${nameIn(data, names) ?? say("Player", "Jugador")}`;
      Object.assign(seat, { name, player: data.player });
    }
  }
  return { seats };
}

const nameIn = ({ player, name }, names) => (player ? names[player] : name);

/** Each is the `data` of a `seat_taken`. */
export function isSamePerson(one, other, names = {}) {
  const [first, second] = [one, other].map((join) =>
    nameIn(join, names)
      ?.normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ""),
  );
  return (
    Boolean(one.player && one.player === other.player) || (first !== undefined && first === second)
  );
}
