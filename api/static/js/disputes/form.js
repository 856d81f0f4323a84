// The dialog in which a seat disputes a round.

import { closeDialog, openDialog } from "../dialog.js";
import { field, form, h, select } from "../dom.js";
import { roundName, say } from "../i18n.js";
import { keepOwnDispute } from "../seat/disputes_receipt.js";
import { keptEvidence } from "../storage.js";

// A seat may hand in only so much evidence in a whole game.
const MOST_NOTICES = 5;

/** With no `round`, it offers the latest one that the seat has moved in, or that has ended. */
export async function openDisputeForm(api, view, round, onDisputed) {
  const path = `tables/${view.id}`;
  const { rounds } = await api.get(`${path}/rounds`);
  const { may_pause } = await api.get(`${path}/disputes`);
  const latest = rounds.at(-1);
  const { moves } = await api.get(`${path}/moves`, { after: latest.first_seq, limit: 1000 });
  const isOwn = (move) =>
    move.round === latest.round && move.seat === view.seat && move.action.type !== "signal";
  const isPlayed = latest.over || latest.round === 1 || moves.some(isOwn);

  async function send(values) {
    const { round: number, first_seq } = rounds[values.round - 1];
    const isSince = ({ seq }) => first_seq <= seq;
    const { receipts, notices } = await keptEvidence(view.id);
    // A refused move on the seat's turn matters more than any other refusal.
    const byWeight = (one, other) => (one.turn === null) - (other.turn === null);
    const complaint = {
      round: number,
      // The server strips the same characters, and its receipt must be for exactly this.
      reason: values.reason.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, ""),
      pause: Boolean(values.pause),
      // The latest receipt's hash vouches for all that came before it.
      receipts: receipts.slice(-1),
      notices: notices.filter(isSince).sort(byWeight).slice(0, MOST_NOTICES),
    };
    await keepOwnDispute(api, view, complaint, await api.post(`${path}/disputes`, complaint));
    closeDialog();
    await onDisputed?.();
  }

  const justDealt = say(" (just dealt)", " (recién repartida)");
  const choices = rounds.map((each) => [
    each.round,
    roundName(each.round) + (each === latest && !isPlayed ? justDealt : ""),
  ]);
  const pause = say(
    "Stop the clock until the ruling. You may once.",
    "Parar el reloj hasta que se resuelva. Solo se puede una vez.",
  );
  openDialog(
    say("Dispute a round", "Reclamar una mano"),
    form(
      "form.stack",
      send,
      field(
        say("Round", "Mano"),
        select({ name: "round" }, choices, round ?? latest.round - !isPlayed),
      ),
      field(
        say("What was wrong?", "¿Qué estuvo mal?"),
        h("textarea", { name: "reason", required: true, maxlength: 2000, rows: 3 }),
      ),
      may_pause && h("label.check", h("input", { type: "checkbox", name: "pause" }), pause),
      h(
        "small",
        say(
          "A dispute cannot be changed or withdrawn.",
          "Una reclamación no se puede cambiar ni retirar.",
        ),
      ),
      h("button.main", say("Send the dispute", "Enviar la reclamación")),
    ),
  );
}
