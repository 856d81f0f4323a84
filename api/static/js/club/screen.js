// A club: its tournaments, tables, members and leaderboard.

import { ignoring } from "../api.js";
import { gameSpecs } from "../catalogue.js";
import { h, reloadScreen, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { newTable } from "../home/new_table.js";
import { openTables } from "../home/open_tables.js";
import { formOrSearch } from "../home/seek_status.js";
import { keepFresh } from "../home/table_list.js";
import { formatDate, say } from "../i18n.js";
import { leaderboard } from "../player/ratings.js";
import { savedPlayer } from "../storage.js";
import { FORMATS, STATUSES, entryCount } from "../tournament/words.js";
import { showInvitation } from "./joining.js";
import { membersPanels } from "./members.js";
import {
  ROLES,
  disputesLink,
  forMembersOnly,
  isMember,
  isOrganiser,
  keepInAddress,
  memberCount,
  playerApi,
  tabBar,
} from "./parts.js";

const TABS = {
  tournaments: say("Tournaments", "Torneos"),
  tables: say("Tables", "Mesas"),
  members: say("Members", "Socios"),
  ratings: say("Ratings", "Niveles"),
};
// So many of the newest open tournaments are asked whether they wait for the reader to confirm.
const MOST_ASKED = 3;

export async function clubScreen(root, { id, query, signal }) {
  const api = playerApi(signal);
  if (query.get("invitation")) return showInvitation(root, api, id, query.get("invitation"));
  const read = () => api.get(`clubs/${id}`).catch(ignoring("no_such_club"));
  let [club, specs] = await Promise.all([read(), gameSpecs(api)]);
  if (!club) return root.append(forMembersOnly());
  const [heading, tabs, body] = [h("div"), h("div"), h("div.stack")];
  let [tab, leaving, latest, awaiting] = [null, null, null, []];

  async function refresh() {
    const reading = (latest = read());
    const fresh = await reading;
    if (reading !== latest) return;
    if (fresh?.role !== club.role) return reloadScreen();
    club = fresh;
    draw();
    if (tab !== "tournaments" || !isMember(club)) return;
    awaiting = await awaitingConfirmation(api, club);
    draw();
  }

  async function change(method, path, body) {
    await api.json(method, `clubs/${id}${path}`, body);
    await refresh();
  }

  function draw() {
    document.title = `${club.name} · Tapete`;
    const facts = [memberCount(club), ROLES[club.role], club.public && say("public", "público")];
    show(heading, h("h1", club.name, h("small", facts.filter(Boolean).join(" · "))));
    show(tabs, tabBar(TABS, tab, choose));
    if (tab === "tournaments") show(body, tournamentsPanel(club, awaiting));
    if (tab === "members") show(body, membersPanels(api, club, change));
  }

  /** The tables and the leaderboard keep themselves up to date, until the tab is left. */
  function choose(name) {
    leaving?.abort();
    [tab, leaving] = [name, new AbortController()];
    const tabApi = playerApi(AbortSignal.any([signal, leaving.signal]));
    keepInAddress({ tab });
    body.replaceChildren();
    if (tab === "ratings") body.append(leaderboard(tabApi, savedPlayer(), id));
    if (tab === "tables") {
      body.append(openTables(tabApi, id));
      if (isMember(club)) body.append(formOrSearch(tabApi, newTable(tabApi, specs, club)));
    }
    draw();
  }

  root.className = "club stack";
  root.append(h("div.heading", heading, disputesLink(api, id, club.role)), tabs, body);
  choose(Object.hasOwn(TABS, query.get("tab")) ? query.get("tab") : "tournaments");
  keepFresh(signal, refresh);
}

async function awaitingConfirmation(api, { tournaments }) {
  const open = tournaments.filter(({ status }) => status === "open").slice(0, MOST_ASKED);
  const views = await Promise.all(open.map(({ id }) => api.get(`tournaments/${id}`)));
  return views.filter(({ invitations }) => invitations.length).map(({ id }) => id);
}

function tournamentsPanel(club, awaiting) {
  function line({ id, name, game, format, status, entries, starts_at }) {
    const facts = [
      GAMES[game]?.title,
      FORMATS[format],
      entryCount(entries),
      starts_at && formatDate(starts_at),
    ];
    const yours = awaiting.includes(id);
    return h(
      "li",
      { "data-key": id },
      h(
        "a",
        { href: `#/tournament/${id}` },
        h("span", h("b", name), h("small", facts.filter(Boolean).join(" · "))),
        h(
          "span.state",
          { classes: { yours } },
          yours ? say("Confirm", "Confirma") : STATUSES[status],
        ),
      ),
    );
  }
  const none = h("li.empty", say("There is no tournament yet.", "Aún no hay ningún torneo."));
  return h(
    "section.panel.stack",
    isOrganiser(club) &&
      h(
        "p",
        h(
          "a.button.main",
          { href: `#/new-tournament/${club.id}` },
          say("New tournament", "Nuevo torneo"),
        ),
      ),
    h("ul.tables", club.tournaments.length ? club.tournaments.map(line) : none),
  );
}
