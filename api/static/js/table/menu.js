// What can be done at a table besides moving: its menu, and the buttons at its end.

import { closeDialog } from "../dialog.js";
import { openDisputeForm } from "../disputes/form.js";
import { button, form, h } from "../dom.js";
import { hasTeams, say } from "../i18n.js";
import { reloadButton } from "../installed.js";
import { copyButton, linkTo, sharedInvitation } from "../links.js";
import { guideSwitch } from "../preferences.js";
import { hasEnded, prepareJoin, saveHostTokens } from "../seat/joining.js";
import { signingNote } from "../seat/signing.js";
import { savedSeat } from "../storage.js";
import { tournamentLink } from "./match.js";
import { soundsSwitch } from "./sounds.js";
import { notifyButton } from "./turn_alert.js";

const link = (href, label) => h("a.button", { href, "data-key": href }, label);

export function menu(api, view, commands) {
  const isSeated = view.seat !== null;
  const isPlaying = isSeated && !hasEnded(view);
  const ask = (question, act) => () => {
    closeDialog();
    return confirm(question) && act();
  };
  const resignation = hasTeams(view)
    ? say(
        "Resign the game? Your partners lose it with you.",
        "¿Te rindes? Tus compañeros pierden la partida contigo.",
      )
    : say("Resign the game?", "¿Te rindes?");
  const leaving = say(
    "Leave your seat to a bot, for good?",
    "¿Dejar tu asiento a un bot para siempre?",
  );
  async function leave() {
    await commands.leave();
    location.hash = "#/";
  }
  return [
    view.tournament && tournamentLink(view.tournament),
    link(`#/replay/${view.id}`, say("Replay", "Repetición")),
    isSeated && button(say("Dispute", "Reclamar"), () => openDisputeForm(api, view, null)),
    link(`#/audit/${view.id}`, say("Audit and disputes", "Auditoría y reclamaciones")),
    (!view.private || sharedInvitation(view.id)) &&
      copyButton(
        say("Copy the table's link", "Copiar el enlace de la mesa"),
        linkTo("table", view.id),
      ),
    isPlaying && [
      notifyButton(),
      view.scores.length === 2 &&
        button(
          say("Resign", "Rendirse"),
          ask(resignation, () => commands.resign()),
        ),
      button(say("Leave", "Levantarse"), ask(leaving, leave)),
    ],
    reloadButton(),
    isSeated && soundsSwitch(),
    isPlaying && !view.rated && !view.tournament && guideSwitch(view.game),
    isSeated && h("small.signing", signingNote(view)),
  ];
}

/** `match` is the table's `MatchWatch`. */
export function endButtons(api, view, match) {
  async function rematch() {
    const next = await api.post(`tables/${view.id}/rematch`);
    saveHostTokens(next);
    if (next.seat === null) await prepareJoin(next, { name: view.seats[view.seat].name });
    location.hash = `#/table/${next.id}`;
  }
  const again = view.rematch
    ? say("Join the rematch", "Ir a la revancha")
    : say("Rematch", "Revancha");
  return [
    view.tournament
      ? match.endButtons()
      : view.seat !== null && view.round > 0 && form("form", rematch, h("button.main", again)),
    view.status === "abandoned" &&
      savedSeat(view.rematch_of) &&
      link(`#/table/${view.rematch_of}`, say("Back to the last game", "Partida anterior")),
    view.round > 0 && link(`#/replay/${view.id}`, say("Replay", "Repetición")),
    !view.tournament && link(`#/audit/${view.id}`, say("Audit", "Auditar")),
    !view.tournament &&
      (view.club
        ? link(`#/club/${view.club}`, say("To the club", "Al club"))
        : link("#/", say("Home", "Inicio"))),
  ];
}
