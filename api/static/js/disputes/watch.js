// Learning of a table's disputes, and of the rulings on them.

import { roundName, say } from "../i18n.js";

const POLL_MS = 2000;

export const STATUSES = {
  open: say("awaits a ruling", "pendiente de resolución"),
  upheld: say("upheld", "estimada"),
  rejected: say("rejected", "desestimada"),
};

/** Gives `receive` the disputes now, and again while any is open. Returns a refresh function. */
export function pollDisputes(api, id, receive) {
  let timer;
  async function refresh() {
    const answer = await api.get(`tables/${id}/disputes`);
    receive(answer);
    clearTimeout(timer);
    const isAwaited = answer.disputes.some(({ status, finding }) => status === "open" || !finding);
    if (isAwaited) timer = setTimeout(refresh, POLL_MS);
  }
  refresh();
  return refresh;
}

/** Gives `tell` a sentence for each dispute that is opened or ruled on from now. */
export function watchDisputes(api, id, tell) {
  let known = null;
  return pollDisputes(api, id, ({ disputes }) => {
    for (const [at, { round, status, ruling }] of disputes.entries()) {
      if (!known || known[at]?.status === status) continue;
      const heading = `${say("Dispute", "Reclamación")} (${roundName(round)}): ${STATUSES[status]}`;
      tell(ruling?.note ? `${heading}. ${shortened(ruling.note)}` : heading);
    }
    known = disputes;
  });
}

// The audit screen has the whole note.
const shortened = (note) => (note.length > 90 ? `${note.slice(0, 90)}…` : note);
