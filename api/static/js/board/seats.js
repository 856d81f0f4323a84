// The seats round the table, each with its name, figures and cards.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { LEVELS, cardCount, hasTeams, nameOf, say, teamName } from "../i18n.js";
import { presenceMark } from "../table/presence.js";
import { card } from "./cards.js";

// By the number of seats, how many sit at each end. The rest sit across from the viewer.
const AT_EACH_END = { 4: 1, 5: 1, 6: 1, 7: 2, 8: 2 };
// A seat whose notes are longer than this takes room from the seats beside it.
const LONG_NOTES = 50;

/** Everyone but `near`, in their places round `centre`. */
export function ring(ctx, near, centre) {
  const { seats, options } = ctx.view;
  const following = seats.slice(1).map(({ seat }) => (near + seat) % seats.length);
  const fromTheLeft = options.direction === "clockwise" ? following : following.toReversed();
  const panels = fromTheLeft.map((seat) => seatPanel(ctx, seat, fan(ctx, seat)));
  const atEachEnd = AT_EACH_END[seats.length] ?? 0;
  const [left, right] = [panels.splice(0, atEachEnd), panels.splice(panels.length - atEachEnd)];
  return h(
    "div.ring",
    h("div.left.others", left),
    h("div.top.others", panels),
    h("div.right.others", right),
    h("div.centre", centre),
  );
}

/** A team's figures stand apart from its players, so that nobody reads them as one seat's. */
export function teamScores(view) {
  const team = (_, side) =>
    h(`li.side-${side}`, h("span.name", teamName(view, side)), sideFigures(view, side));
  return (
    hasTeams(view) &&
    h("ul.scores", { "aria-label": say("Score", "Tanteo") }, view.scores.map(team))
  );
}

function sideFigures(view, side) {
  const game = GAMES[view.game];
  return [
    game.lengths && h("b.score", view.scores[side]),
    game.tally && h("small.tally", game.tally(view, side)),
  ];
}

export function seatPanel(ctx, seat, cards) {
  const { view } = ctx;
  const game = GAMES[view.game];
  const { side, bot, left } = view.seats[seat];
  const isAbsent = view.away.includes(seat) || left;
  const notes = [
    isAbsent ? say("away", "ausente") : view.seats.length < 3 && LEVELS[bot],
    seat !== view.seat && side === view.seats[view.seat]?.side && say("partner", "tu equipo"),
    game.lengths && seat === view.dealer && say("dealer", "reparte"),
    ...(game.notes?.(view, seat) ?? []),
  ];
  const text = notes.filter(Boolean).join(" · ");
  const classes = { due: view.to_act.includes(seat), "sits-out": game.sitsOut?.(view, seat) };
  const speech = view.status === "playing" && game.speech?.(view, seat);
  return h(
    `div.seat.side-${side}`,
    { "data-key": `seat-${seat}`, classes },
    h("b.name", nameOf(view, seat)),
    !isAbsent && presenceMark(view, seat),
    !hasTeams(view) && sideFigures(view, side),
    speech && h("q", speech),
    h("small.notes", { classes: { long: text.length > LONG_NOTES } }, text),
    cards,
  );
}

/** Another seat's cards: faces for those that the viewer knows, and backs for the rest. */
export function cardsOf(ctx, seat) {
  const { state, game } = ctx.view;
  const known = state.hands?.[seat] ?? GAMES[game].known?.(ctx.view, seat) ?? [];
  return Array.from({ length: state.hand_sizes[seat] }, (_, position) =>
    known[position]
      ? card(known[position])
      : card(null, GAMES[game].back?.(ctx, seat, position, "back")),
  );
}

function fan(ctx, seat) {
  const cards = cardsOf(ctx, seat);
  const classes = { open: cards.some((each) => each.hasAttribute("role")), many: cards.length > 5 };
  return h("div.fan.fit", { role: "group", "aria-label": cardCount(cards.length), classes }, cards);
}
