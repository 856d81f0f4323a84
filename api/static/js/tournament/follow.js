// Reading a tournament, and again whenever it changes.

import { Problem, TIMEOUT_MS, withQuery } from "../api.js";
import { sleep } from "../sleep.js";

const WAIT_SECONDS = 20;
// A large tournament changes many times a second.
const PAUSE_MS = 400;
const REFUSED_PAUSE_MS = 3000;

/** It gains `entryById`. */
export async function readTournament(api, id, query) {
  const options = { timeout: TIMEOUT_MS + 1000 * (query.wait ?? 0) };
  const path = withQuery(`tournaments/${id}`, query);
  const tournament = JSON.parse(await api.text("GET", path, undefined, options));
  return { ...tournament, entryById: new Map(tournament.entries.map((each) => [each.id, each])) };
}

/** A tab that is out of sight holds no request open, since a browser allows a site only six. */
export async function followTournament(api, id, query, receive) {
  for (let waiting = {}; ;) {
    const tournament = await readTournament(api, id, { ...query, ...waiting }).catch(
      async (error) => {
        // A whole club may share one address, and the server lets only so many of it wait.
        if (!(waiting.wait && error instanceof Problem)) throw error;
        await sleep(REFUSED_PAUSE_MS, api.signal);
        return readTournament(api, id, query);
      },
    );
    await receive(tournament);
    waiting = { after: tournament.version, wait: WAIT_SECONDS };
    do await sleep(PAUSE_MS, api.signal);
    while (document.hidden);
  }
}
