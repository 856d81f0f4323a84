// The groups with their standings and matches. A round robin is one group.

import { field, h, select } from "../dom.js";
import { say } from "../i18n.js";
import { matchCard } from "./match_card.js";
import { standingsTable } from "./standings.js";
import { groupName, roundNumber } from "./words.js";

// With more matches than this, they are shown a round at a time.
const MOST_SHOWN = 128;

function groupsOf({ format, group_standings, standings }) {
  return format === "groups" ? group_standings : [{ number: 1, standings }];
}

/** The choices of which matches to show, the usual one first. */
function filtersOf(tournament) {
  const sizes = groupsOf(tournament).map(({ standings }) => standings.length);
  const matches = sizes.reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
  const largest = Math.max(...sizes);
  const rounds = Array.from({ length: largest - 1 + (largest % 2) }, (_, at) => [
    `${at + 1}`,
    roundNumber(at + 1),
  ]);
  return [
    matches <= MOST_SHOWN && ["all", say("All", "Todos")],
    tournament.own_entry && ["own", say("Yours", "Los tuyos")],
    ...rounds,
  ].filter(Boolean);
}

function chosenFilter(tournament, wanted) {
  const filters = filtersOf(tournament).map(([name]) => name);
  return filters.includes(wanted) ? wanted : filters[0];
}

export function groupsQuery(tournament, wanted) {
  const filter = chosenFilter(tournament, wanted);
  return { all: {}, own: { entry: tournament.own_entry } }[filter] ?? { round: filter };
}

export function groupsPanels(desk, wanted, choose) {
  const { tournament } = desk;
  const { format, advance, own_entry } = tournament;
  const isOwn = ({ standings }) => standings.some(({ entry }) => entry === own_entry);
  const groups = groupsOf(tournament).toSorted((one, other) => isOwn(other) - isOwn(one));
  const matches = Map.groupBy(tournament.matches, ({ group }) => group);
  const panel = ({ number, standings }) =>
    h(
      "section.group.panel.stack",
      { "data-key": number },
      format === "groups" && [
        h("h2", groupName(number)),
        standingsTable(tournament, standings, advance),
      ],
      h(
        "div.matches",
        (matches.get(number) ?? []).map((match) => matchCard(desk, match)),
      ),
    );
  const onchange = ({ target }) => choose(target.value);
  return [
    h(
      "div.row.filter",
      field(
        say("Matches", "Encuentros"),
        select(
          { name: "matches", onchange },
          filtersOf(tournament),
          chosenFilter(tournament, wanted),
        ),
      ),
      format === "groups" &&
        h("small", say(`From each group, going on: ${advance}`, `Pasan de cada grupo: ${advance}`)),
    ),
    h("div.columns", groups.map(panel)),
  ];
}
