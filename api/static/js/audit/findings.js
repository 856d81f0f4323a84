// Holding a finding's moves and points to the record, and its checks to their wording. Only the
// server can check the sentences that tell the round.

import { canonical } from "./hashing.js";
import { isSameAction, sentBy } from "./receipts.js";

// In UTF-16 units, of which a character may take two.
const LONGEST_NAME = 200;
const NOT_MOVES = [undefined, "join", "key", "leave", "resume", "resign"];

export const isMistold = (record, { round, finding }) =>
  Boolean(finding) && !(tellsItsRound(record, round, finding) && hasItsWording(finding));

/** A receipt covers the `wording`, but people read each `detail`. Names are the server's word. */
function hasItsWording({ checks, wording }) {
  const isWordedSo = ({ detail }, byLanguage) =>
    Object.values(byLanguage).some((words) => fillsIn(words, detail));
  return !wording || matchUp(checks, wording, isWordedSo);
}

function fillsIn(words, detail) {
  const [first, ...rest] = words.split(/⟦\d⟧/);
  let at = first.length;
  for (const [place, part] of rest.entries()) {
    const found = place < rest.length - 1 ? detail.indexOf(part, at) : detail.length - part.length;
    if (found < at || found > at + LONGEST_NAME || !detail.startsWith(part, found)) return false;
    at = found + part.length;
  }
  return detail.startsWith(first) && at === detail.length;
}

function tellsItsRound({ events }, round, finding) {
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
  return matchUp(moves, finding.moves, isMove) && matchUp(points, finding.points, isPoint);
}

const matchUp = (these, those, isSame) =>
  these.length === those.length && these.every((each, at) => isSame(each, those[at]));
