// Holding a finding's moves and points to the record. Only the server can check its sentences.

import { canonical } from "./hashing.js";
import { isSameAction, sentBy } from "./receipts.js";

const NOT_MOVES = [undefined, "join", "key", "leave", "resume", "resign"];

export function isMistold({ events }, { round, finding }) {
  if (!finding) return false;
  const seqOf = (name) =>
    events.find(({ type, data }) => type === name && data.round === round)?.seq;
  const [start, end = Infinity] = [seqOf("round_started"), seqOf("round_ended")];
  const told = events.filter(
    ({ seq, command }) => start < seq && seq < end && command <= finding.audited_to,
  );
  const moves = told.filter(
    (each) => each.seq === each.command && !NOT_MOVES.includes(sentBy(each)?.type),
  );
  const points = told.filter(({ type }) => type === "points_scored");
  const isMove = (event, { first_seq, at, seat, actor, action }) =>
    canonical([first_seq, at, seat, actor]) ===
      canonical([event.seq, event.at, event.data.seat, event.actor]) &&
    isSameAction(action, sentBy(event));
  const isPoint = (event, point) =>
    point.seq === event.seq &&
    ["side", "points", "reason"].every((name) => point[name] === event.data[name]);
  return !(matchUp(moves, finding.moves, isMove) && matchUp(points, finding.points, isPoint));
}

const matchUp = (events, stated, isSame) =>
  events.length === stated.length && events.every((event, at) => isSame(event, stated[at]));
