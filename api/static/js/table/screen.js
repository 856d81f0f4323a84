// A table: waiting for players, playing or watching, and the end.

import { showError } from "../alerts.js";
import { Problem, ignoring } from "../api.js";
import { outcomeOf } from "../board/sentences.js";
import { DisputeWatch } from "../disputes/watch.js";
import { h, reloadScreen, show } from "../dom.js";
import { SeatCommands } from "../seat/commands.js";
import { keepDisputesReceipt } from "../seat/disputes_receipt.js";
import { finishJoin, hasEnded, loadTable } from "../seat/joining.js";
import { onSeatTaken } from "../storage.js";
import { follow } from "./follow.js";
import { LiveTable } from "./live_table.js";
import { lobby } from "./lobby.js";
import { endButtons } from "./menu.js";
import { TableSocket } from "./socket.js";
import { StepQueue } from "./step_queue.js";
import { turnAlert } from "./turn_alert.js";

export async function tableScreen(root, { id, signal }) {
  await finishJoin(id, signal).catch((error) =>
    error instanceof Problem ? showError(error.message) : Promise.reject(error),
  );
  const { api, view } = await loadTable(id, signal);
  if (view.seat === null) onSeatTaken(id, reloadScreen, signal);
  const history = await api.all(`tables/${id}/events`, "events", { names: true });
  const socket = new TableSocket(api, id);
  const commands = new SeatCommands(api, view, socket);
  const queue = new StepQueue(view, present);
  const table = new LiveTable(api, commands, queue);
  const disputes = new DisputeWatch(api, id, (news, isPast) => {
    if (!isPast) keepDisputesReceipt(api, commands.latest);
    table.tell(news, isPast);
  });
  const alertOfTurn = turnAlert(signal);

  function present(step) {
    if (signal.aborted) return null;
    if (step.view.round === 0) {
      return show(
        root,
        hasEnded(step.view) ? neverStarted(api, step.view) : lobby(step.view, commands, signal),
      );
    }
    if (!root.contains(table.element)) root.replaceChildren(table.element);
    return table.present(step);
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
  // The seat has been left or freed, or this device shut out.
  const lostSeat = ignoring("wrong_token", "not_a_player", "no_such_table");
  const asides = { dispute: disputes };
  await follow(api, view, { socket, receive, asides }).catch(lostSeat);
  // A player who left here is already on the way to another screen.
  if (!(await commands.hasLeft()) && !signal.aborted) reloadScreen();
}

function neverStarted(api, view) {
  return h(
    "section.ending.panel.narrow",
    h("h1", outcomeOf(view)),
    h("div.row", endButtons(api, view)),
  );
}
