// How each game is drawn. What may be done always comes from the view's `legal`.
//
//   title, blurb, rules             the game on the home screen, with its `coverCards`
//   guide(options)                  a few lines on how to play
//   lengths(preset, chosen)         the options of a short and of a full game, if it has lengths
//   pace                            how much longer than usual its bots should wait
//   draw(ctx)                       {centre, hand, controls, hint}
//   notes(view, seat)               words under a seat's name; `speech` is what it has just called
//   known(view, seat)               another seat's cards that everyone has seen
//   back(ctx, seat, at, place)      attributes for a face-down card
//   interimState(before, events)    the state to show before a move's consequences, or null

import * as brisca from "./brisca.js";
import * as dedo_cagado from "./dedo_cagado.js";
import * as escoba from "./escoba.js";
import * as truco from "./truco.js";

export const GAMES = { truco, brisca, escoba, dedo_cagado };

/** A view in which a command's move can still be seen, if its consequences remove the cards. */
export function interimView(before, events, after) {
  const state = before.status === "playing" && GAMES[after.game].interimState?.(before, events);
  if (!state) return null;
  return { ...before, state, scores: after.scores, legal: [], to_act: [], deadline: null };
}
