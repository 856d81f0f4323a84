// The page's language, and the text that several screens share.

import { h } from "./dom.js";
import { labels } from "./names.js";

const CHOSEN = "tapete.language";

function chosenLanguage() {
  try {
    return localStorage.getItem(CHOSEN);
  } catch {
    return null; // The browser stores nothing.
  }
}

const wanted = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
export const language =
  [chosenLanguage(), ...wanted].find((tag) => tag === "en" || tag === "es") ?? "en";

// The browser's regional variant of it, for dates.
const locale = navigator.languages[wanted.indexOf(language)] ?? language;

export function say(english, spanish) {
  return language === "es" ? spanish : english;
}

export function languageSwitch() {
  const other = say("es", "en");
  function onclick() {
    localStorage.setItem(CHOSEN, other);
    location.reload();
  }
  return h("button.language", { lang: other, onclick }, say("Español", "English"));
}

export function formatList(items) {
  return new Intl.ListFormat(say("en-GB", "es")).format(items);
}

export function formatDate(time) {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

export function cardCount(count) {
  return count === 1 ? say("1 card", "1 carta") : say(`${count} cards`, `${count} cartas`);
}

export function pointCount(count) {
  return `${count} ${say("point", "punto")}${count === 1 ? "" : "s"}`;
}

export function seatName(seat) {
  return say(`Seat ${seat + 1}`, `Asiento ${seat + 1}`);
}

export function duration(seconds) {
  const [unit, size] = [
    ["h", 3600],
    ["min", 60],
  ].find(([, each]) => seconds % each === 0) ?? ["s", 1];
  return `${seconds / size} ${unit}`;
}

export function roundName(round) {
  return say(`Round ${round}`, `Mano ${round}`);
}

export const RULES = {
  house: say("House rules", "Reglas de la casa"),
  traditional: say("Traditional rules", "Reglas tradicionales"),
};

export const LEVELS = {
  expert: say("Expert bot", "Bot experto"),
  basic: say("Basic bot", "Bot básico"),
  random: say("Random bot", "Bot al azar"),
};

/** As the server's sentences have it: look-alikes are marked, or numbered from 1. */
export function nameOf({ seats }, seat) {
  if (seats[seat].name === null) return say("Free seat", "Asiento libre");
  const kinds = { guest: say("guest", "invitado"), player: say("player", "jugador") };
  return labels(seats, kinds)[seat];
}

export function sideName(view, side) {
  const members = view.seats.filter((each) => each.side === side);
  return formatList(members.map((each) => nameOf(view, each.seat)));
}

export const hasTeams = (view) => view.scores.length < view.seats.length;

/** "Us" or "Them" where the viewer is on one of two teams, or else the side's names. */
export function teamName(view, side) {
  if (view.seat === null || !hasTeams(view) || view.scores.length > 2) return sideName(view, side);
  return side === view.seats[view.seat].side ? say("Us", "Nosotros") : say("Them", "Ellos");
}
