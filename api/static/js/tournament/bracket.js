// The knockout as a tree that ends in the final. It scrolls sideways on a phone.

import { field, h, select } from "../dom.js";
import { say } from "../i18n.js";
import { matchCard } from "./match_card.js";
import { stageName } from "./words.js";

// A deeper tree is mostly empty space, so only so many rounds are shown side by side.
const MOST_ROUNDS = 4;

export function bracketPanel(desk, wanted, choose) {
  const { tournament } = desk;
  const matches = tournament.matches.filter(({ stage }) => stage === "knockout");
  const byId = new Map(matches.map((match) => [match.id, match]));
  const rounds = [...new Set(matches.map(({ round }) => round))];
  const current = matches.find(({ state }) => state !== "decided")?.round ?? Infinity;
  const starts = rounds.slice(0, Math.max(1, rounds.length - MOST_ROUNDS + 1));
  const first = starts.find((each) => `${each}` === wanted) ?? Math.min(current, starts.at(-1));
  const shown = rounds.filter((each) => each >= first).slice(0, MOST_ROUNDS);
  const name = (round) => stageName(tournament, { round });

  function branch(match) {
    const earlier =
      match.round > first
        ? match.slots.map(({ winner_of }) => byId.get(winner_of)).filter(Boolean)
        : [];
    return h(
      "div.branch",
      { "data-key": match.id },
      earlier.length > 0 && h("div.earlier", earlier.map(branch)),
      matchCard(desk, match),
    );
  }

  const onchange = ({ target }) => choose(target.value);
  return [
    starts.length > 1 &&
      h(
        "div.row.filter",
        field(
          say("From", "Desde"),
          select(
            { name: "from", onchange },
            starts.map((each) => [each, name(each)]),
            first,
          ),
        ),
      ),
    h(
      "section.bracket.panel",
      { tabindex: 0, "aria-label": say("Bracket", "Cuadro") },
      h(
        "div.tree",
        h(
          "div.rounds",
          shown.map((round) => h("h2", name(round))),
        ),
        matches.filter(({ round }) => round === shown.at(-1)).map(branch),
      ),
    ),
  ];
}
