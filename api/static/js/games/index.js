// How each game is drawn. What may be done always comes from the view's `legal`.
//
//   title, blurb, rules             the game on the home screen, with its `coverCards`
//   lengths(preset)                 the options of a short and of a full game, if it has lengths
//   sides(preset, seats)            how many sides play, for the audit, which asks no server
//   pace                            how much longer than usual its bots should wait
//   draw(ctx)                       {centre, hand, controls, prompt, tools}
//   tally(view, side)               what a side has gathered this round
//   notes(view, seat)               words under a seat's name; `speech` is what it has just called
//   sitsOut(view, seat)             whether a seat only watches for now
//   known(view, seat)               another seat's cards that everyone has seen
//   back(ctx, seat, at, place)      attributes for a face-down card
//   untold, detail(event)           events to leave out of the log, and words to add to one
//   outcome(view)                   the result in words, if naming the winners will not do
//   tellsReasons                    whether the score sheet needs its sentences
//   toldByReasons                   events that the table leaves out beside a reason for points
//   reasonsToFit(view, reasons)     the reasons for points that the table has room for
//   interimState(before, events)    the state to show before a move's consequences, or null

import * as brisca from "./brisca.js";
import * as dedo_cagado from "./dedo_cagado.js";
import * as escoba from "./escoba.js";
import * as truco from "./truco.js";

export const GAMES = { truco, brisca, escoba, dedo_cagado };

/**
 * `{view, events}` in which a command's move, and the round that it ends, can still be seen. It is
 * null if the command's own view shows them.
 */
export function interimStep(before, all, after) {
  const nextDeal = all.findIndex((event, at) => at && event.type === "round_started");
  const events = nextDeal < 0 ? all : all.slice(0, nextDeal);
  const state = before.status === "playing" && GAMES[after.game].interimState?.(before, events);
  if (!state) return null;
  const { scores } = events.find(({ type }) => type === "round_ended")?.data ?? after;
  return { events, view: { ...before, state, scores, legal: [], to_act: [], deadline: null } };
}
