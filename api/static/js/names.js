// Telling apart the people at a table, as domain/names.py does for the server's sentences.

const UNDRAWN = /[\p{Cc}\p{Cf}\p{DI}\p{NChar}\s\u2800\u303f\ufffc\u{13441}\u{13442}\u{1d159}]/gu;
// Each Latin letter, and the letters of other alphabets that pass for it.
const TWINS =
  "aАаΑαᎪꓮɑ bВвЬΒᏴꓐ cСсϹϲᏟꓚ dԁᎠꓓ eЕеΕᎬꓰ fϜꓝ gԌցᏀꓖɡ hНнҺһΗհᎻꓧ iІіӀӏΙιᎥꓲıǀ " +
  "jЈјͿϳᎫꓙ kКкΚκᏦꓗ lᏞꓡ mМмΜᎷꓟ nΝոꓠ oОоΟοՕօꓳ pРрΡρᏢꓑ qԚԛզ rᏒꓣ " +
  "sЅѕՏᏚꓢ tТтΤᎢꓔ uυՍսꓴ vѴѵνᏙꓦ wԜԝᎳꓪ xХхΧχꓫ yУуҮүΥγꓬ zΖᏃꓜ";
const TO_LATIN = new Map(
  TWINS.split(" ").flatMap(([latin, ...twins]) => twins.map((twin) => [twin, latin])),
);
// What a table or the page calls a bot, and a player whose name it does not have.
const TITLES = [
  ...["Bot", "Player", "Jugador", "Expert bot", "Basic bot", "Random bot"],
  ...["Bot experto", "Bot básico", "Bot al azar"],
].map(skeleton);

/** What is left of a name to the eye. Names that pass for each other have the same. */
export function skeleton(name) {
  const drawn = [...name.normalize("NFKD").replace(UNDRAWN, "")];
  return drawn
    .map((each) => TO_LATIN.get(each) ?? each)
    .join("")
    .toLowerCase()
    .replace(/[l1|]/g, "i")
    .replaceAll("0", "o")
    .replaceAll("rn", "m");
}

/** Marks whoever passes for another kind of sitter, and numbers those who still look alike. */
export function labels(seats, kinds) {
  const players = seats
    .filter((each) => each.name && each.player)
    .map(({ name }) => skeleton(name));
  function marked({ name, player, bot }) {
    const isOwnTitle = player ? ["Player", "Jugador"].includes(name) : name === "Bot" && bot;
    const taken = player ? TITLES : [...TITLES, ...players];
    if (isOwnTitle || !taken.includes(skeleton(name))) return name;
    return `${name} (${player ? kinds.player : kinds.guest})`;
  }
  const shown = seats.map((seat) => (seat.name ? marked(seat) : "#"));
  const looks = shown.map(skeleton);
  const numbered = shown.map((name, at) => {
    const alike = [...looks.keys()].filter((other) => looks[other] === looks[at]);
    return alike.length > 1 || !seats[at].name ? `${name} ${alike.indexOf(at) + 1}` : name;
  });
  if (new Set(numbered.map(skeleton)).size === seats.length) return numbered;
  // Somebody has typed a number after a name. No two seats have the same one.
  return shown.map((name, seat) => `${name} ${seat + 1}`);
}
