// A tournament, live: what the reader should do next, and a tab for each of its parts.

import { ignoring } from "../api.js";
import { optionList } from "../catalogue.js";
import { disputesLink, forMembersOnly, keepInAddress, playerApi, tabBar } from "../club/parts.js";
import { h, reloadScreen, show } from "../dom.js";
import { formatList, say } from "../i18n.js";
import { bracketPanel } from "./bracket.js";
import { askToStart } from "./decisions.js";
import { drawPanel } from "./draw.js";
import { enteringPanel } from "./entering.js";
import { entriesPanel } from "./entries.js";
import { followTournament, readTournament } from "./follow.js";
import { groupsPanels, groupsQuery } from "./groups.js";
import { History } from "./history.js";
import { nextMatchPanel } from "./next_match.js";
import { standingsPanels } from "./standings.js";
import { STATUSES, playerNames, tournamentTerms } from "./words.js";

export async function tournamentScreen(root, { id, query, signal }) {
  const api = playerApi(signal);
  const tournament = await readTournament(api, id, { matches: false }).catch(
    ignoring("no_such_tournament"),
  );
  if (!tournament) return root.append(forMembersOnly());
  const desk = new Desk(api, tournament);
  document.title = `${tournament.name} · Tapete`;
  root.className = "tournament stack";
  root.append(
    h("div.heading", desk.heading, disputesLink(api, tournament.club, tournament.role)),
    desk.body,
  );
  return desk.choose(query.get("tab"), query.get("show"));
}

/** The bracket takes over from the groups once they are all played. */
function usualTab(tournament) {
  const groups = tournament.group_standings.map(({ standings }) => standings);
  const isPlayed = (lines) => lines.every(({ played }) => played === lines.length - 1);
  return groups.length && groups.every(isPlayed) ? "bracket" : Object.keys(tabsOf(tournament))[0];
}

/** Those that the tournament has now. */
function tabsOf({ format, rounds }) {
  const all = {
    groups:
      rounds &&
      format !== "knockout" &&
      (format === "groups" ? say("Groups", "Grupos") : say("Matches", "Encuentros")),
    bracket: rounds && format !== "round_robin" && say("Bracket", "Cuadro"),
    standings: rounds && say("Standings", "Clasificación"),
    entries: say("Entries", "Inscritos"),
    history: say("History", "Historial"),
  };
  return Object.fromEntries(Object.entries(all).filter(([, label]) => label));
}

/** Holds the tournament as last read, draws it, and sends the requests that change it. */
class Desk {
  heading = h("div");
  body = h("div.stack");
  #history = new History(this);
  #tab = null;
  #shown = null;
  #following = null;

  constructor(api, tournament) {
    Object.assign(this, { api, tournament });
  }

  /** Resolves once the result is on the screen. */
  async send(method, path, body = {}) {
    await this.api.json(method, `tournaments/${this.tournament.id}/${path}`, body);
    await this.#follow();
  }

  /** `shown` says which of the tab's matches. */
  choose(tab, shown = null) {
    const usual = usualTab(this.tournament);
    [this.#tab, this.#shown] = [Object.hasOwn(tabsOf(this.tournament), tab) ? tab : usual, shown];
    keepInAddress({ tab: this.#tab === usual && !shown ? null : this.#tab, show: shown });
    return this.#follow();
  }

  /** Asks only for the matches that the tab shows. Resolves once they are drawn. */
  #follow() {
    this.#following?.abort();
    this.#following = new AbortController();
    const api = playerApi(AbortSignal.any([this.api.signal, this.#following.signal]));
    return new Promise((drawn) => {
      followTournament(api, this.tournament.id, this.#query(), (each) =>
        this.#receive(api, each).then(drawn),
      )
        .catch((error) =>
          error.code === "no_such_tournament" ? reloadScreen() : Promise.reject(error),
        )
        .finally(drawn);
    });
  }

  #query() {
    if (this.#tab === "groups") return groupsQuery(this.tournament, this.#shown);
    return this.#tab === "bracket" ? { group: 0 } : { matches: false };
  }

  async #receive(api, tournament) {
    const isJustDrawn = tournament.rounds > 0 && !this.tournament.rounds;
    this.tournament = tournament;
    if (isJustDrawn) return this.choose(null);
    if (this.#tab === "history") await this.#history.catchUp(api, tournament);
    return this.draw();
  }

  draw() {
    const { name, club, club_name, status, table } = this.tournament;
    show(
      this.heading,
      h(
        "h1",
        name,
        h("small", h("a", { href: `#/club/${club}` }, club_name), ` · ${STATUSES[status]}`),
      ),
    );
    show(
      this.body,
      h("details.conditions", h("summary", tournamentTerms(this.tournament)), optionList(table)),
      this.#lead(),
      tabBar(tabsOf(this.tournament), this.#tab, (tab) => this.choose(tab)),
      this.#panels(),
    );
  }

  #lead() {
    const { status, own_entry } = this.tournament;
    if (status === "open") return enteringPanel(this, () => askToStart(this));
    if (status === "playing") return own_entry && nextMatchPanel(this.api.signal, this.tournament);
    return endPanel(this.tournament);
  }

  #panels() {
    const narrow = (shown) => this.choose(this.#tab, shown);
    return {
      groups: () => groupsPanels(this, this.#shown, narrow),
      bracket: () => bracketPanel(this, this.#shown, narrow),
      standings: () => standingsPanels(this),
      entries: () => entriesPanel(this),
      history: () => [drawPanel(this), this.#history.panel()],
    }[this.#tab]();
  }
}

function endPanel({ status, reason, winner, entryById }) {
  const entry = entryById.get(winner);
  const players = entry && formatList(playerNames(entry));
  const title =
    status === "cancelled"
      ? say("The tournament was cancelled", "El torneo se ha cancelado")
      : say("It ended with no winner", "Terminó sin ganador");
  return h(
    "section.outcome.panel.stack",
    { role: "status", classes: { champion: entry } },
    entry
      ? h("h2", h("small", say("Winner of the tournament", "Gana el torneo")), entry.name)
      : h("h2", title),
    players !== entry?.name && h("p", players),
    reason && h("p", reason),
  );
}
