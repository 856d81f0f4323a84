// The list of entries, and what can be done with each.

import { isOrganiser } from "../club/parts.js";
import { closeDialog, openDialog } from "../dialog.js";
import { actionButton, button, h } from "../dom.js";
import { formatList, say } from "../i18n.js";
import { askToCancel, askToDisqualify, askToReplace, askToWithdraw } from "./decisions.js";
import { ENTRY_STATUSES, entryCount, playerNames, unconfirmedNames } from "./words.js";

const WITHDRAW = say("Withdraw", "Retirar");

const isLive = ({ status }) => status === "open" || status === "playing";

export function entriesPanel(desk) {
  const { tournament } = desk;
  return h(
    "section.entries.panel.stack",
    h("h2", entryCount(tournament.entries.length)),
    h(
      "ul.lines",
      tournament.entries.map((entry) => line(desk, entry)),
    ),
    isOrganiser(tournament) &&
      isLive(tournament) &&
      h(
        "p",
        button(
          say("Cancel the tournament", "Cancelar el torneo"),
          () => askToCancel(desk),
          "button.quiet",
        ),
      ),
  );
}

function line(desk, entry) {
  const { tournament } = desk;
  const { id, name, status, reason } = entry;
  const [players, waiting] = [formatList(playerNames(entry)), unconfirmedNames(entry)];
  const isOwn = id === tournament.own_entry;
  const state =
    status === "pending"
      ? say(`To be confirmed by ${waiting}`, `Falta la confirmación de ${waiting}`)
      : [ENTRY_STATUSES[status], reason].filter(Boolean).join(": ");
  const label = say("Change", "Cambiar");
  const control = isOrganiser(tournament)
    ? h(
        "button",
        { "aria-label": `${label}: ${name}`, onclick: () => openChoices(desk, entry) },
        label,
      )
    : isOwn && button(WITHDRAW, () => askToWithdraw(desk, entry));
  return h(
    "li",
    { "data-key": id },
    h(
      "span",
      h("b", { classes: { scored: isOwn } }, name),
      players !== name && h("small", players),
      state && h("small.pending", state),
    ),
    isLive(tournament) && !(status in ENTRY_STATUSES) && control,
  );
}

function openChoices(desk, entry) {
  const confirm = () => desk.send("POST", `entries/${entry.id}/confirm`).then(closeDialog);
  openDialog(
    entry.name,
    h(
      "div.row",
      entry.status === "pending" &&
        actionButton(say("Confirm for all", "Confirmar por todos"), confirm),
      actionButton(say("Replace a player", "Sustituir a un jugador"), () =>
        askToReplace(desk, entry),
      ),
      button(WITHDRAW, () => askToWithdraw(desk, entry)),
      button(say("Disqualify", "Descalificar"), () => askToDisqualify(desk, entry)),
    ),
  );
}
