// Every side's score on one line.

import { say } from "./i18n.js";

/** A dash between scores would be taken for a minus sign where one of them has its own. */
export function formatScores(scores) {
  if (scores.every((score) => score >= 0)) return scores.join("–");
  const signed = scores.map((score) => `${score}`.replace("-", "−"));
  return signed.join(scores.length === 2 ? say(" to ", " a ") : ", ");
}
