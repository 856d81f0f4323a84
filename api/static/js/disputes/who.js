// Who looked, ruled or closed, in words. domain/arbiter.py says the same on the server.

import { say } from "../i18n.js";

/** The subject with which a sentence begins. `name` is the arbiter's, unless it was erased. */
export function whoActed({ by, by_name, by_issued_token }, name = by_name) {
  if (!by) return say("The operator", "El operador");
  const named = name && `${name} (${say("arbiter", "árbitro")})`;
  if (!by_issued_token) return named || say("An arbiter", "Un árbitro");
  return say(
    `The operator's token for ${named || "an arbiter"}`,
    `El token que el operador emitió para ${named || "un árbitro"}`,
  );
}

export const closedBy = (who, date) =>
  say(`${who} closed the table: ${date}`, `${who} cerró la mesa: ${date}`);
