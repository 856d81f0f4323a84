// What the home screen's lists of tables share.

import { outcomeOf } from "../board/sentences.js";
import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { formatDate, nameOf, say } from "../i18n.js";
import { formatScores } from "../scores.js";
import { hasEnded } from "../seat/joining.js";
import { sleep } from "../sleep.js";

export const PAGE = 6;
const REFRESH_MS = 5000;

export const MORE = say("More", "Más");

export function panel(name, title, ...content) {
  return h(`section.panel.${name}`, h("h2", title), content);
}

/** Calls `refresh` now, and again and again while the screen is in sight. */
export async function keepFresh(signal, refresh) {
  await refresh();
  for (;;) {
    await sleep(REFRESH_MS, signal);
    if (!document.hidden) await refresh();
  }
}

/** `stateOf` says what a table that has not ended offers, and `detailOf` gives its last line. */
export function tableList(tables, whenEmpty, stateOf, detailOf = dateOf) {
  const known = tables.filter(({ game }) => game in GAMES);
  const rows = known.map((table) => row(table, stateOf, detailOf));
  return h("ul.tables", rows.length ? rows : h("li.empty", whenEmpty));
}

export const dateOf = (table) => formatDate(table.created_at);

function whoSits(table) {
  const taken = table.seats.filter(({ name }) => name !== null);
  const free = table.seats.length - taken.length;
  const room =
    free === 1
      ? say("1 free seat", "1 asiento libre")
      : say(`${free} free seats`, `${free} asientos libres`);
  return [...taken.map(({ seat }) => nameOf(table, seat)), ...(free ? [room] : [])].join(", ");
}

function row(table, stateOf, detailOf) {
  const { id, game, round, scores } = table;
  const isDue = table.to_act?.includes(table.seat);
  return h(
    "li",
    { "data-key": id },
    h(
      "a",
      {
        href: `#/${hasEnded(table) && round > 0 ? "replay" : "table"}/${id}`,
        classes: { ended: hasEnded(table) },
      },
      h(
        "span",
        h("b", GAMES[game].title),
        round > 0 && GAMES[game].lengths && ` · ${formatScores(scores)}`,
        h("small", whoSits(table)),
        h("small", detailOf(table)),
      ),
      h(
        "span.state",
        { classes: { yours: isDue } },
        hasEnded(table) ? outcomeOf(table) : stateOf(table),
      ),
    ),
  );
}
