// Each side's score through the game.

import { svg } from "../dom.js";
import { say, sideName } from "../i18n.js";
import { MARKS } from "./review.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 120, 28, 10];

/** Returns a function that draws the chart with a line at a step. A click seeks. */
export function scoreChart(view, history, review, seek) {
  const last = Math.max(1, history.steps.length - 1);
  const lines = view.scores.map(() => [{ index: 0, score: 0 }]);
  history.steps.forEach((_, index) => {
    for (const { side, points } of history.pointsOf(index)) {
      lines[side].push({ index, score: lines[side].at(-1).score + points });
    }
  });
  const scores = lines.flat().map(({ score }) => score);
  const [low, high] = [Math.min(...scores), Math.max(1, ...scores)];
  const x = (index) => LEFT + ((WIDTH - LEFT - MARGIN) * index) / last;
  const y = (score) => HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * (score - low)) / (high - low);
  const stairs = (line) => line.map(({ index, score }) => `H${x(index)}V${y(score)}`).join("");
  const rule = (score) => [
    svg("path.rule", { d: `M${LEFT} ${y(score)}H${x(last)}` }),
    svg("text", { x: LEFT - 5, y: y(score) + 4 }, score),
  ];
  const summary = view.scores.map((score, side) => `${sideName(view, side)}: ${score}`).join(", ");

  function onclick({ currentTarget, clientX }) {
    const box = currentTarget.getBoundingClientRect();
    const across = (((clientX - box.x) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - MARGIN);
    seek(Math.round(across * last));
  }

  function verdictMark(step, index) {
    const { verdict, sentence } = review.of(step) ?? {};
    const at = { cx: x(index), cy: MARGIN / 2 + 1, r: 4, "data-key": `mark-${index}` };
    return verdict in MARKS && svg(`circle.${verdict}`, at, svg("title", sentence));
  }

  const label = `${say("Chart of the score", "Gráfico del tanteo")}. ${summary}`;
  return (index) =>
    svg(
      "svg.chart",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
      [...new Set([low, Math.round((low + high) / 2), high])].map(rule),
      svg("path.mark", { d: `M${x(index)} 0V${HEIGHT}` }),
      history.steps.map(verdictMark),
      lines.map((line, side) =>
        svg(
          `path.line.side-${side}`,
          // Each a little lower than the last, so that level scores do not hide one another.
          {
            d: `M${LEFT} ${y(0)}${stairs(line)}H${x(last)}`,
            transform: `translate(0 ${side * 1.5})`,
          },
          svg("title", sideName(view, side)),
        ),
      ),
    );
}
