// The panels beside the board: the lobby, the result, and the seat's menu.

import { field, form, h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { saveReceipt, saveSeat, savedSeat } from "../storage.js";
import { optionList } from "../options.js";
import { hasEnded, nameField, joinTable } from "../seating.js";
import { LEVELS, RULES, formatList, nameOf, say, sideName } from "../i18n.js";

export function lobby(table) {
  const { view, api } = table;
  const game = GAMES[view.game];
  async function join({ name }) {
    await joinTable(view, name, api.signal);
    table.reload();
  }
  const seatLine = ({ seat, side, bot }) =>
    h(
      `li.side-${side}`,
      h("b", nameOf(view, seat)),
      h("small", seat === view.seat ? say("you", "tú") : LEVELS[bot]),
    );
  return h(
    "section.panel.lobby",
    h("h1", game.title, h("small", RULES[view.rules])),
    h("p", game.rules[view.rules]),
    h("ul.seats", view.seats.map(seatLine)),
    view.seat === null
      ? form("form.row", join, nameField(), h("button.main", say("Sit down", "Sentarse")))
      : h("p", { role: "status" }, say("Waiting for the others.", "Esperando a los demás.")),
    invitation(),
  );
}

function invitation() {
  async function copy({ currentTarget: button }) {
    button.parentElement.querySelector("input").select();
    // There is no clipboard on a plain-HTTP address. The link is then left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(location.href);
    button.textContent = say("Copied", "Copiado");
  }
  const link = h("input", { readonly: true, value: location.href });
  return h(
    "div.row",
    field(say("Invite friends with this link", "Invita con este enlace"), link),
    h("button", { onclick: copy }, say("Copy", "Copiar")),
  );
}

export function result({ view, api }) {
  async function rematch() {
    const next = await api.post(`tables/${view.id}/rematch`);
    if (!savedSeat(next.id)?.token) await joinTable(next, view.seats[view.seat].name, api.signal);
    location.hash = `#/table/${next.id}`;
  }
  const again = view.rematch
    ? say("Join the rematch", "Ir a la revancha")
    : say("Rematch", "Revancha");
  return h(
    "section.panel.ending",
    h("h2", { tabindex: -1 }, verdict(view)),
    h(
      "div.row",
      view.seat !== null && form("form", rematch, h("button.main", again)),
      view.round > 0 && h("a.button", { href: `#/replay/${view.id}` }, say("Replay", "Repetición")),
      h("a.button", { href: `#/audit/${view.id}` }, say("Audit", "Auditar")),
      h("a.button", { href: "#/" }, say("New game", "Otra partida")),
    ),
  );
}

function verdict(view) {
  const { winners, scores, seats, seat } = view;
  if (view.status === "abandoned") return say("The table was abandoned", "La mesa se abandonó");
  if (!winners.length || winners.length === scores.length) return say("A draw", "Empate");
  if (winners.includes(seats[seat]?.side)) return say("You win!", "¡Has ganado!");
  const names = formatList(winners.map((side) => sideName(view, side)));
  return say(`Won by ${names}`, `Victoria de ${names}`);
}

export function seatMenu(table) {
  const { view, api } = table;
  const isSeated = view.seat !== null && !hasEnded(view);
  const isPlaying = view.status === "playing";
  const button = (label, onclick) => h("button.quiet", { onclick, "data-key": label }, label);
  const ask = (question, act) => () => confirm(question) && act();
  async function leave() {
    const answer = await api.text("DELETE", `tables/${view.id}/seats/${view.seat}`);
    await saveReceipt(JSON.parse(answer).receipt);
    saveSeat({ ...savedSeat(view.id), token: null });
    location.hash = "#/";
  }
  const resign = ask(say("Resign the game?", "¿Te rindes?"), () =>
    table.send("resignation", { type: "resign" }),
  );
  const warning = say(
    "Leave your seat to a bot, for good?",
    "¿Dejar tu asiento a un bot para siempre?",
  );
  const dispute = `#/audit/${view.id}?round=${view.round}`;
  return [
    isPlaying && !isSeated && h("b", say("You are watching", "Estás mirando")),
    isSeated &&
      view.away.includes(view.seat) &&
      button(say("Take my seat back", "Recuperar mi asiento"), () =>
        table.send(`seats/${view.seat}/return`, { type: "resume" }),
      ),
    isPlaying && h("a", { href: `#/replay/${view.id}` }, say("Replay so far", "Repetición")),
    isPlaying && isSeated && h("a", { href: dispute }, say("Dispute", "Reclamar")),
    isPlaying && isSeated && view.scores.length === 2 && button(say("Resign", "Rendirse"), resign),
    isSeated && button(say("Leave", "Levantarse"), isPlaying ? ask(warning, leave) : leave),
    h(
      "details",
      h("summary", say("How to play", "Cómo se juega")),
      GAMES[view.game].guide(view.options).map((line) => h("p", line)),
      optionList(view),
    ),
  ];
}
