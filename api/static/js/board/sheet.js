// A round's score sheet, as the server counts it.

import { ignoring } from "../api.js";
import { openDialog } from "../dialog.js";
import { openDisputeForm } from "../disputes/form.js";
import { button, field, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { pointCount, roundName, say, teamName } from "../i18n.js";
import { shortPoints } from "./points.js";

// With more sides than this, a phone has no room for the word "points", nor for any beside a minus.
const FEW_SIDES = 3;

const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

export function loadSheet(api, view, round) {
  return api.get(`tables/${view.id}/rounds/${round}/sheet`, { names: true });
}

export function scoreSheet(view, { round, lines, reasons, points, scores, tie }) {
  const game = GAMES[view.game];
  const briefly = (count) => (count < 0 ? signed(count) : shortPoints(count));
  const inWords = scores.length > FEW_SIDES ? briefly : pointCount;
  // A game with no score to reach has no use for its points.
  const award = (count) =>
    game.lengths && count !== 0 && [" ", h("b.scored", `(${inWords(count).replace("-", "−")})`)];
  const row = (key, label, cells) =>
    h(
      "tr",
      { "data-key": key },
      h("th", { scope: "row" }, label),
      cells.map((each) => h("td", each)),
    );
  const line = (each) =>
    row(
      each.category,
      each.label,
      each.figures.map((figure, side) => [
        h("span.figure", figure ?? "–"),
        award(each.points[side]),
      ]),
    );
  const heading = (_, side) =>
    h(`th.side-${side}`, { scope: "col" }, h("span", teamName(view, side)));
  return h(
    "div.sheet",
    h(
      "table",
      h("thead", h("tr", h("th", { scope: "col" }, roundName(round)), scores.map(heading))),
      h("tbody", lines.map(line)),
      game.lengths &&
        h(
          "tfoot",
          row(
            "points",
            say("Points", "Puntos"),
            points.map((each) => each && signed(each)),
          ),
          row("scores", say("Score", "Total"), scores),
        ),
    ),
    game.tellsReasons && reasons.map((sentence) => h("p.scored", sentence)),
    tie && h("p.tie", tie),
  );
}

/** Any round's sheet, starting with that of `round`. */
export async function openSheets(api, view, round) {
  const place = h("div");
  async function turnTo(number) {
    const sheet = await loadSheet(api, view, number).catch(ignoring("round_not_over"));
    const dispute = () => openDisputeForm(api, view, number);
    show(
      place,
      sheet
        ? scoreSheet(view, sheet)
        : h("p", say("This round has no count yet.", "Esta mano aún no se ha contado.")),
      view.seat !== null &&
        h("p", button(say("Dispute this round", "Reclamar esta mano"), dispute)),
    );
  }
  const rounds = Array.from({ length: view.round }, (_, at) => [at + 1, roundName(at + 1)]);
  const choice = select(
    { name: "sheet", onchange: ({ target }) => turnTo(Number(target.value)) },
    rounds,
    round,
  );
  openDialog(say("Score sheet", "Tanteo"), field(say("Round", "Mano"), choice), place);
  await turnTo(round);
}
