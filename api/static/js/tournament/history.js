// What has happened in a tournament and who decided it, the latest first.

import { actionButton, h } from "../dom.js";
import { formatDate, formatList, say } from "../i18n.js";
import { formatScores } from "../scores.js";
import { UNCOUNTED, correctionInWords, decisionInWords } from "./match_card.js";
import { ENTRY_STATUSES, SOMEBODY, entryName, matchNumber } from "./words.js";

const VERSIONS_A_PAGE = 200;

export class History {
  #events = [];
  // The events are those after the version `#from`, up to `#to`.
  #from = null;
  #to = null;
  #members = [];

  constructor(desk) {
    this.desk = desk;
  }

  /** Reads what is new, or the latest page if much is. */
  async catchUp(api, { club, version }) {
    if (version === this.#to) return;
    const after = Math.max(this.#to ?? 0, version - VERSIONS_A_PAGE);
    const isJoined = after === this.#to;
    if (!isJoined) this.#members = (await api.get(`clubs/${club}`)).members;
    const events = await this.#read(api, after, version);
    this.#events = isJoined ? [...this.#events, ...events] : events;
    [this.#from, this.#to] = [isJoined ? this.#from : after, version];
  }

  async #read(api, after, last) {
    const path = `tournaments/${this.desk.tournament.id}/events`;
    return (await api.get(path, { after, limit: last - after })).events;
  }

  async #readEarlier() {
    const [after, last] = [Math.max(0, this.#from - VERSIONS_A_PAGE), this.#from];
    const events = await this.#read(this.desk.api, after, last);
    if (last !== this.#from) return;
    [this.#events, this.#from] = [[...events, ...this.#events], after];
    this.desk.draw();
  }

  panel() {
    const teller = new Teller(this.desk.tournament, this.#members);
    const lines = this.#events.map(({ at, by, by_name, data }) => {
      const sentence = teller.tell(data);
      const who = by && (by_name ?? SOMEBODY);
      return (
        sentence &&
        h("li", h("span", sentence, h("small", [formatDate(at), who].filter(Boolean).join(" · "))))
      );
    });
    return h(
      "section.history.panel.stack",
      h("ul.lines", lines.reverse()),
      this.#from > 0 &&
        actionButton(say("Earlier", "Anteriores"), () => this.#readEarlier(), "button.quiet"),
    );
  }
}

/** Puts events into words. It is given them in order, and learns the names from them. */
class Teller {
  #sides = new Map();
  #entries = new Map();

  constructor(tournament, members) {
    const entrants = tournament.entries.flatMap(({ players, player_names }) =>
      players.map((id, at) => [id, player_names[at]]),
    );
    this.tournament = tournament;
    this.players = new Map([...members.map(({ id, name }) => [id, name]), ...entrants]);
  }

  tell(event) {
    const { type, match, game } = event;
    if (type === "entry_made") this.#entries.set(event.entry, event.name);
    if (type === "match_paired") this.#sides.set(match, event.entries);
    // The sides change places at each game, and a game's scores are in its own order.
    if (type === "game_called")
      this.#sides.set(match, event.sides).set(`${match} ${game}`, event.sides);
    const sentence = this.#sentence(event);
    return sentence && match ? `${this.#match(match, game)}: ${sentence}` : sentence;
  }

  #entry = (id) => this.#entries.get(id) ?? entryName(this.tournament, id);
  #player = (id) => this.players.get(id) ?? SOMEBODY;

  #match(id, game) {
    const sides = this.#sides.get(game ? `${id} ${game}` : id) ?? [];
    const names = sides.filter(Boolean).map(this.#entry).join(" – ");
    return `${names || say("Match", "Encuentro")} (${matchNumber(id)})`;
  }

  #sentence(event) {
    const entry = event.entry && this.#entry(event.entry);
    const winner = event.winner ? this.#entry(event.winner) : say("nobody", "nadie");
    const players = formatList(event.players?.map(this.#player) ?? []);
    const explained = (text, why = event.reason) => (why ? `${text}. ${why}` : text);
    switch (event.type) {
      case "tournament_created":
        return say("Entries open", "Se abre la inscripción");
      case "entry_made":
        return `${say("New entry", "Nueva inscripción")}: ${entry === players ? entry : `${entry} (${players})`}`;
      case "entry_confirmed":
        return say(`${entry}: confirmed for ${players}`, `${entry}: confirmación de ${players}`);
      case "entry_removed":
        return explained(`${entry}: ${ENTRY_STATUSES[event.status].toLowerCase()}`);
      case "player_replaced": {
        const [out, into] = [event.player, event.substitute].map(this.#player);
        return explained(
          say(`${entry}: ${into} replaces ${out}`, `${entry}: ${into} sustituye a ${out}`),
        );
      }
      case "start_missed":
        return say(
          "Too few entries to start on time",
          "Faltan inscripciones para empezar a su hora",
        );
      case "draw_made":
        return say("The draw is made", "Se hace el sorteo");
      case "knockout_seeded":
        return say("The knockout is set", "Queda fijada la eliminatoria");
      case "game_recorded":
        return event.ending !== "no_show" && gameInWords(event, winner);
      case "match_decided":
        return explained(
          say(`match won by ${winner}`, `el encuentro es para ${winner}`),
          decisionInWords(event) ?? null,
        );
      case "match_reopened":
        return say("reopened by a ruling", "se reabre por una resolución");
      case "match_unpaired":
        return say(
          "its sides change, so its games no longer count",
          "cambian los rivales, y sus partidas ya no cuentan",
        );
      case "correction_noted":
        return correctionInWords(this.tournament, event);
      case "holds_changed": {
        const held = formatList(event.matches.map((id) => this.#match(id)));
        return held
          ? say(`A dispute holds ${held}`, `Una reclamación detiene ${held}`)
          : say(
              "No dispute holds the knockout now",
              "Ya ninguna reclamación detiene la eliminatoria",
            );
      }
      case "tournament_finished":
        return say(`The tournament is won by ${winner}`, `El torneo es para ${winner}`);
      case "tournament_cancelled":
        return explained(say("The tournament is cancelled", "Se cancela el torneo"));
      default:
        return null;
    }
  }
}

function gameInWords({ scores, ending, revision }, winner) {
  const isRuled = revision > 0 || ending === "awarded";
  const result =
    UNCOUNTED[ending]?.toLowerCase() ?? say(`won by ${winner}`, `victoria de ${winner}`);
  const game = say("game", "partida");
  return `${game}, ${formatScores(scores)}, ${result}${isRuled ? say(", by a ruling", ", por resolución") : ""}`;
}
