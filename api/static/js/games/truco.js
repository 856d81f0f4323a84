import { cardName, facts, handToPlay, trick, withoutCard } from "../board/cards.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { shortPoints } from "../board/points.js";
import { say } from "../i18n.js";

export const title = "Truco";
export const coverCards = ["7o", "1e", "1b"];
export const blurb = say("Three cards, and a straight face.", "Tres cartas y mucha cara.");
export const rules = {
  house: say(
    "Aces are high in every suit, and calls cannot be raised.",
    "Mandan los ases de cualquier palo, y los cantos no se suben.",
  ),
  traditional: say(
    "The ace of espadas is best. Truco and envido can be raised.",
    "Manda el as de espadas. El truco y el envido se pueden subir.",
  ),
};

export const lengths = (preset) => ({ short: { target: preset === "house" ? 5 : 15 }, full: {} });

export const sides = () => 2;

export const tellsReasons = true;

export const toldByReasons = ["accepted", "declined", "count_declared"];

export const reasonsToFit = ({ state }, reasons) => (state.duels ? reasons.slice(-2) : reasons);

const ANSWERS = { accept: "Quiero", decline: "No quiero", fold: say("Fold", "Al mazo") };
const GLOSSES = { accept: say("accept, ", ""), decline: say("decline, ", "") };

export const SIGNS = {
  ...Object.fromEntries(["1e", "1b", "7e", "7o"].map((code) => [code, cardName(code)])),
  three: say("a 3", "un 3"),
  two: say("a 2", "un 2"),
  false_ace: say("a false ace", "un as falso"),
  envido: say("a good envido", "buen envido"),
  nothing: say("nothing", "nada"),
};

// These are shown beside a seat, where six must fit on a phone. A bare digit would read as a count.
const SHORT_SIGNS = {
  ...SIGNS,
  "1e": say("ace\u00a0espadas", "as\u00a0espada"),
  "1b": say("ace\u00a0bastos", "as\u00a0basto"),
  "7e": "7\u00a0espadas",
  "7o": "7\u00a0oros",
  three: say("a three", "un tres"),
  two: say("a two", "un dos"),
  false_ace: say("false ace", "as falso"),
  envido: "envido",
};

const callName = (call) => call[0].toUpperCase() + call.slice(1).replaceAll("_", " ");

export function draw(ctx) {
  const { view } = ctx;
  const { state } = view;
  const bid = state.unanswered.at(-1);
  const maySign = view.options.signals && !state.duels && !state.folded.includes(view.seat);
  return {
    centre: [stakes(state), tricks(view)],
    hand: handToPlay(ctx),
    controls: view.legal
      .filter(({ type }) => type !== "play")
      .map((action) => callButton(ctx, action)),
    tools: maySign && button(say("Sign", "Seña"), () => chooseSign(ctx)),
    prompt: bid
      ? say(`Answer the ${callName(bid.call)}.`, `Te cantan ${callName(bid.call).toLowerCase()}.`)
      : say("Play or call.", "Juega o canta."),
  };
}

function callButton({ view, act }, action) {
  const name = action.call ?? action.type;
  const classes = { main: name === "accept", call: action.type === "call" };
  return h(
    "button.stake",
    { onclick: () => act(action), "data-key": name, classes },
    h("span", ANSWERS[name] ?? callName(name)),
    h("small", GLOSSES[name], stakeInWords(view, view.state.stakes[name])),
  );
}

function stakeInWords({ scores, seats, seat, options }, { win, lose }) {
  const isLastChance = scores[1 - seats[seat].side] + lose >= options.target;
  if (!win && !lose) return say("your team plays on", "sigue tu equipo");
  if (!win) {
    return isLastChance
      ? say("lose the game", "pierdes la partida")
      : say(`give ${lose}`, `das ${lose}`);
  }
  const points = win === lose ? win : `${win}/${lose}`;
  return isLastChance
    ? say(`for ${points}: the game`, `por ${points}: la partida`)
    : say(`for ${points}`, `por ${points}`);
}

function chooseSign({ act }) {
  const choice = ([sign, label]) =>
    button(label, () => {
      closeDialog();
      return act({ type: "signal", sign }, { anyTime: true });
    });
  openDialog(
    say("Tell your team that you hold", "Avisa a tu equipo de que tienes"),
    h("div.grid", Object.entries(SIGNS).map(choice)),
  );
}

function stakes({ stake, envido, flor, flores, duels, tricks: finished }) {
  const parda = finished.findLastIndex(({ winner }) => winner === null) + 1;
  return facts(
    duels && ["Pica-pica", say(`duel ${duels.length} of 3`, `duelo ${duels.length} de 3`)],
    [say("Worth", "Vale"), stake],
    flor !== undefined && [say("Your flor", "Tu flor"), flor],
    // Anybody's flor puts an end to the envido.
    envido !== null && !flores.length && [say("Your envido", "Tu envido"), envido],
    parda > 0 && ["Parda", say(`trick ${parda}`, `${parda}.ª`)],
  );
}

function tricks(view) {
  const { tricks: finished, trick: current } = view.state;
  const all = current.length ? [...finished, { plays: current }] : finished;
  const rows = all.map(({ plays, winner }, at) =>
    trick(view, plays, winner, { past: at < all.length - 1 }),
  );
  return [rows.length > 1 && h("div.strip", rows.slice(0, -1)), rows.at(-1)];
}

/** The cards shown to prove an envido or a flor that are still in the hand. */
export function known({ state }, seat) {
  const piles = [{ plays: state.trick }, ...state.tricks, ...(state.duels ?? [])];
  const played = piles.flatMap(({ plays }) => plays).map(({ card }) => card);
  const shown = state.shown.filter((each) => each.seat === seat).flatMap(({ cards }) => cards);
  return shown.filter((code) => !played.includes(code));
}

export function notes({ state, seats, seat: viewer }, seat) {
  const declared = state.declarations.find((each) => each.seat === seat);
  const signs = (state.signs ?? []).filter((each) => each.seat === seat);
  // A replay knows everyone's signs and tells each as it is made. Only one team's fit on a phone.
  const isOwnTeam = seats[seat].side === seats[viewer]?.side;
  return [
    duelNote(state, seat),
    seat === state.mano && "mano",
    state.flores.includes(seat) && "flor",
    declared && (declared.count === null ? "son buenas" : `envido ${declared.count}`),
    state.folded.includes(seat) && say("folded", "al mazo"),
    signs.length > 0 && (isOwnTeam ? signsRead(signs) : signsCounted(signs)),
  ];
}

function signsRead(signs) {
  const meanings = [...new Set(signs.map(({ sign }) => SHORT_SIGNS[sign]))].join(", ");
  return say(`signed ${meanings}`, `avisa: ${meanings}`);
}

const signsCounted = ({ length }) => `${length} ${say("sign", "seña")}${length > 1 ? "s" : ""}`;

/** What a seat's duel has paid it, once that has begun. */
function duelNote({ duels = [] }, seat) {
  const at = duels.findIndex(({ seats }) => seats.includes(seat));
  if (at < 0) return null;
  const points = duels[at].points[seat % 2];
  const name = `${say("duel", "duelo")}\u00a0${at + 1}`;
  return points || at < duels.length - 1 ? `${name}: ${shortPoints(points)}` : name;
}

export const sitsOut = ({ state }, seat) => state.duels?.at(-1).seats.includes(seat) === false;

export function speech({ state }, seat) {
  const bid = state.unanswered.findLast((each) => each.seat === seat);
  return bid && `¡${callName(bid.call)}!`;
}

/** The end of a round or a duel, which the next would otherwise replace at once. */
export function interimState({ state }, events) {
  if (!events.some(({ type }) => type === "round_ended" || type === "duel_started")) return null;
  const dataOf = (type) => events.filter((event) => event.type === type).map((event) => event.data);
  const [play] = dataOf("card_played");
  const [decided] = dataOf("trick_decided");
  const plays = play ? [...state.trick, play] : state.trick;
  return {
    ...(play ? withoutCard(state, play.seat, play.card) : state),
    trick: decided ? [] : plays,
    tricks: decided ? [...state.tricks, { plays, winner: decided.winner }] : state.tricks,
    unanswered: [],
    shown: [...state.shown, ...dataOf("cards_shown")],
    duels: state.duels?.with(-1, paid(state.duels.at(-1), dataOf("points_scored"))),
    folded: [...state.folded, ...dataOf("folded").map(({ seat }) => seat)],
    declarations: [...state.declarations, ...dataOf("count_declared")],
  };
}

function paid(duel, awards) {
  const points = [...duel.points];
  for (const award of awards) points[award.side] += award.points;
  return { ...duel, points };
}
