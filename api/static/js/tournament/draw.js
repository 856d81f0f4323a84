// The commitment to the draw, and its check, as docs/client/tournaments.md specifies.

import { chanceWords, shuffled } from "../audit/dealing.js";
import { fromHex, sha256, toHex } from "../audit/hashing.js";
import { openDialog } from "../dialog.js";
import { actionButton, h } from "../dom.js";
import { say } from "../i18n.js";
import { entryName } from "./words.js";

const TITLE = say("The draw", "El sorteo");

export function drawPanel(desk) {
  const { commitment, rounds } = desk.tournament;
  return h(
    "section.draw.panel.stack",
    h("h2", TITLE),
    h(
      "p",
      say(
        "It follows from a secret and from each entry. The server committed to the secret before entries opened, with this fingerprint, and reveals it at the draw.",
        "Sale de un secreto y de cada inscripción. El servidor se comprometió al secreto antes de abrir la inscripción, con esta huella, y lo revela en el sorteo.",
      ),
    ),
    h("code", commitment),
    rounds > 0 && actionButton(say("Check the draw", "Comprobar el sorteo"), () => check(desk)),
  );
}

async function eventsToTheDraw(api, id) {
  const events = [];
  for (let page = { version: 0, more: true }; page.more && !events.some(isDraw);) {
    page = await api.get(`tournaments/${id}/events`, { after: page.version, limit: 500 });
    events.push(...page.events.map(({ data }) => data));
  }
  return events;
}

const isDraw = ({ type }) => type === "draw_made";

function isAsCommitted({ id, commitment }, events, draw) {
  const secret = fromHex(draw.secret);
  const made = events.filter(
    ({ type, entry }) => type === "entry_made" && draw.order.includes(entry),
  );
  const words = chanceWords(
    secret,
    id,
    made.map(({ entropy }) => entropy),
    "draw",
  );
  const order = shuffled(
    words,
    made.map(({ entry }) => entry),
  );
  return toHex(sha256(secret)) === commitment && order.join() === draw.order.join();
}

async function check({ api, tournament }) {
  const events = await eventsToTheDraw(api, tournament.id);
  const draw = events.find(isDraw);
  const verdict =
    draw && isAsCommitted(tournament, events, draw)
      ? h(
          "p.verdict.passed",
          say(
            "The secret matches the fingerprint, and gives this order.",
            "El secreto coincide con la huella, y da este orden.",
          ),
        )
      : h(
          "p.verdict.failed",
          say(
            "This is not the draw that was committed to. Tell an organiser.",
            "Este no es el sorteo comprometido. Avisa a un organizador.",
          ),
        );
  openDialog(
    TITLE,
    verdict,
    h(
      "ol",
      draw?.order.map((entry) => h("li", entryName(tournament, entry))),
    ),
  );
}
