// What a table of a tournament shows of its match, before the deal and after the end.

import { ignoring } from "../api.js";
import { playerApi } from "../club/parts.js";
import { actionButton, h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { say } from "../i18n.js";
import { termsOf } from "../options.js";
import { followTournament } from "../tournament/follow.js";
import { decisionInWords } from "../tournament/match_card.js";
import { checkInNote, gameNumber, sitDown } from "../tournament/next_match.js";
import { entryName, stageName } from "../tournament/words.js";

export function tournamentLink(id) {
  return h(
    "a.button",
    { href: `#/tournament/${id}`, "data-key": id },
    say("To the tournament", "Al torneo"),
  );
}

export class MatchWatch {
  #view = null;
  #following = null;
  // Null for somebody who may watch the table but not read the tournament.
  #tournament = null;
  #unplayed = null;

  constructor(signal, redraw) {
    Object.assign(this, { signal, redraw });
  }

  /** Call it with each view. The tournament is not followed while the game is played. */
  see(view) {
    const hasChanged = view.status !== this.#view?.status;
    this.#view = view;
    if (!view.tournament || !hasChanged) return;
    this.#following?.abort();
    this.#tournament = null;
    if (view.status === "playing") return;
    this.#following = new AbortController();
    const api = playerApi(AbortSignal.any([this.signal, this.#following.signal]));
    const receive = (tournament) => this.#receive(api, tournament);
    followTournament(api, view.tournament, { matches: false }, receive).catch(
      ignoring("no_such_tournament"),
    );
  }

  async #receive(api, tournament) {
    const { status, round, match } = this.#view;
    if (status === "abandoned" && !round) {
      this.#unplayed = await api.get(`tournaments/${tournament.id}/matches/${match}`);
    }
    this.#tournament = tournament;
    this.redraw();
  }

  /** What became of the match, at a table where the game never started. */
  outcome() {
    const match = this.#unplayed;
    const name = match?.winner && entryName(this.#tournament, match.winner);
    const parts = [
      name && say(`Match won by ${name}`, `El encuentro es para ${name}`),
      match && decisionInWords(match),
    ];
    return h("p", { role: "status" }, parts.filter(Boolean).join(". "));
  }

  sideNames({ seats }) {
    const entryOf = ({ player, reserved }) =>
      this.#tournament?.entries.find(
        ({ players, status }) => status === "confirmed" && players.includes(player ?? reserved),
      );
    return [0, 1].map((side) => entryOf(seats.find((each) => each.side === side) ?? {})?.name);
  }

  heading(view) {
    const tournament = this.#tournament;
    const match = tournament?.next_match?.tables.at(-1) === view.id && tournament.next_match;
    const stage = match && [stageName(tournament, match), gameNumber(tournament, match)];
    return [
      h(
        "h1",
        tournament?.name ?? say("A tournament's match", "Encuentro de un torneo"),
        h(
          "small",
          [...(stage || []), GAMES[view.game].title, termsOf(view)].filter(Boolean).join(" · "),
        ),
      ),
      match?.check_in_until && checkInNote(match),
    ];
  }

  endButtons() {
    const { id, match, tournament } = this.#view;
    const next = this.#tournament?.next_match;
    const isReady = next?.state === "check_in" && next.tables.at(-1) !== id;
    const label =
      next?.id === match
        ? say("Next game", "Siguiente partida")
        : say("Next match", "Siguiente encuentro");
    return [
      isReady && actionButton(label, () => sitDown(this.signal, next), "button.main"),
      tournamentLink(tournament),
    ];
  }
}
