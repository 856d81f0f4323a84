// A table: waiting for players, playing or watching, and the end.

import { showError } from "../alerts.js";
import { Problem } from "../api.js";
import { outcomeOf } from "../board/sentences.js";
import { DisputeWatch } from "../disputes/watch.js";
import { h, reloadScreen, show } from "../dom.js";
import { Guide } from "../guide/guide.js";
import { say } from "../i18n.js";
import { SeatCommands } from "../seat/commands.js";
import { keepDisputesReceipt } from "../seat/disputes_receipt.js";
import { finishJoin, loadTable } from "../seat/joining.js";
import { isShutOut, lostSeatNote, noteLostSeat } from "../seat/lost_seat.js";
import { onSeatTaken, savedSeat } from "../storage.js";
import { follow } from "./follow.js";
import { LiveTable } from "./live_table.js";
import { Lobby } from "./lobby.js";
import { MatchWatch } from "./match.js";
import { endButtons } from "./menu.js";
import { presenceWatch } from "./presence.js";
import { TableSocket } from "./socket.js";
import { tableSounds } from "./sounds.js";
import { StepQueue } from "./step_queue.js";
import { turnAlert } from "./turn_alert.js";

export async function tableScreen(root, { id, signal }) {
  await finishJoin(id, signal).catch((error) =>
    error instanceof Problem ? showError(error.message) : Promise.reject(error),
  );
  const { api, view } = await loadTable(id, signal).catch((error) =>
    error.code === "no_such_table" && lostSeatNote(id) ? {} : Promise.reject(error),
  );
  if (!view) return show(root, shutOut(lostSeatNote(id)));
  if (view.seat === null && view.status === "playing" && lostSeatNote(id)) {
    showError(lostSeatNote(id));
  }
  if (view.seat === null) onSeatTaken(id, reloadScreen, signal);
  const history = await api.all(`tables/${id}/events`, "events", { names: true });
  const socket = new TableSocket(api, id);
  const commands = new SeatCommands(api, view, socket);
  const queue = new StepQueue(view, present);
  const match = new MatchWatch(signal, () =>
    commands.latest.round ? table.redraw() : showLobby(),
  );
  const table = new LiveTable(api, commands, queue, match);
  const lobby = new Lobby(api, commands, drawLobby, match);
  const disputes = new DisputeWatch(api, id, (news, isPast) => {
    if (!isPast) keepDisputesReceipt(api, commands.latest);
    table.tell(news, isPast);
  });
  const alertOfTurn = turnAlert(signal);
  const sound = tableSounds(signal);
  const guide = new Guide(signal);
  table.element.querySelector(".play").prepend(guide.element);

  /** It shows the newest view, since a change of seats passes through one with neither seat. */
  async function drawLobby() {
    if (commands.latest.status === "waiting") await lobby.read();
    showLobby();
  }

  function showLobby() {
    const { latest } = commands;
    if (signal.aborted || latest.round > 0) return;
    const isWaiting = latest.status === "waiting";
    show(
      root,
      isWaiting ? lobby.element(latest) : neverStarted(api, latest, match),
      table.chat.element,
    );
  }

  async function present(step) {
    if (signal.aborted) return;
    table.chat.see(step.view);
    match.see(step.view);
    if (step.view.round === 0) await drawLobby();
    else {
      if (!root.contains(table.element)) root.replaceChildren(table.element);
      await table.present(step);
      guide.see(step);
    }
    sound(step, commands.latest);
  }

  function receive(step) {
    commands.saw(step.view);
    if (step.events.some(({ type }) => type === "table_closed"))
      keepDisputesReceipt(api, step.view);
    alertOfTurn(step.view);
    queue.add(step);
  }

  const events = history.filter(({ seq }) => seq <= view.seq);
  table.log.add(view, events);
  await disputes.poll(true);
  if (view.private && view.status !== "waiting") await lobby.read();
  keepDisputesReceipt(api, view);
  alertOfTurn(view);
  await present({
    view,
    events: events.slice(
      Math.max(
        0,
        events.findLastIndex(({ actor }) => actor !== "table"),
      ),
    ),
  });
  const marks = presenceWatch(api, id);
  // Whether the host is there decides what the others may do.
  const presence = {
    hear: (news) => Promise.all([marks.hear(news), drawLobby()]),
    poll: () => Promise.all([marks.poll(), drawLobby()]),
  };
  const asides = { dispute: disputes, chat: table.chat, presence };
  await follow(api, view, { socket, receive, asides }).catch(isShutOut);
  // Whoever left or declined here is already on the way to another screen.
  if ((await commands.hasLeft()) || (await lobby.hasDeclined()) || signal.aborted) return null;
  const { seat, seats, status } = commands.latest;
  const isLeftInAnotherTab = savedSeat(id)?.token === null;
  if (seat !== null && status === "waiting" && !isLeftInAnotherTab) {
    noteLostSeat(id, seats[seat].player ? "player" : "guest");
  }
  return reloadScreen();
}

/** In place of a private table, which somebody who has lost their seat can no longer read. */
function shutOut(why) {
  return h(
    "section.lost.panel.narrow",
    h("h1", say("You are not at this table", "Ya no estás en esta mesa")),
    h("p", { role: "alert" }, why),
    h("a.button", { href: "#/" }, say("Find another game", "Buscar otra partida")),
  );
}

function neverStarted(api, view, match) {
  return h(
    "section.ending.panel.narrow",
    h(
      "h1",
      view.tournament
        ? say("This game was not played", "Esta partida no se jugó")
        : outcomeOf(view),
    ),
    view.tournament && match.outcome(),
    h("div.row", endButtons(api, view, match)),
  );
}
