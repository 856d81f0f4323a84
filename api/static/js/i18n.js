// The page's language, and the text that several screens share.

const wanted = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
export const language = wanted.find((tag) => tag === "en" || tag === "es") ?? "en";

// The browser's regional variant of it, for dates.
const locale = navigator.languages[wanted.indexOf(language)] ?? language;

export function say(english, spanish) {
  return language === "es" ? spanish : english;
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

export function roundName(round) {
  return say(`Round ${round}`, `Ronda ${round}`);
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

/** As the server's sentences have it: a name that two seats share is followed by the seat. */
export function nameOf({ seats }, seat) {
  const { name } = seats[seat];
  if (name === null) return say("Free seat", "Asiento libre");
  return seats.filter((each) => each.name === name).length > 1 ? `${name} ${seat}` : name;
}

export function sideName(view, side) {
  const members = view.seats.filter((each) => each.side === side);
  return formatList(members.map((each) => nameOf(view, each.seat)));
}
