import { valueOf } from "../games/escoba.js";
import { say } from "../i18n.js";
import { ROUND_AND_SIDE, pictures, section, terms } from "./parts.js";

const NUMBERS = { 36: [1, 7, 8, 9], 40: [1, 7, 10, 11, 12], 48: [1, 7, 8, 9, 10, 11, 12] };
const SETENTA = [
  [7, 21],
  [6, 18],
  [1, 16],
  [5, 15],
  [4, 14],
  [3, 13],
  [2, 12],
];

export function escoba(options) {
  const { deck, sweep, opening_escoba } = options;
  return [
    section(
      say("A turn", "La jugada"),
      say(
        "Play one card. If it makes 15 with cards on the table, you take them all: pick yours and theirs, and press “Take”. Otherwise it stays there. What is left at the end goes to whoever took last.",
        "Juega una carta. Si suma 15 con cartas de la mesa, te las llevas: elige la tuya y las demás, y pulsa «Recoger». Si no, se queda en la mesa. Lo que sobra al final es para quien recogió el último.",
      ),
      say(
        "Everyone gets three cards, and three more when those are played, until the stock (the cards not yet dealt) runs out.",
        "Cada cual recibe tres cartas, y otras tres cuando se acaban, hasta agotar el mazo (las que quedan por repartir).",
      ),
      duty(options),
      sweep === "any"
        ? say("Clearing the table is an escoba (a broom).", "Dejar la mesa vacía es una escoba.")
        : say(
            "Clearing the table of exactly four cards is an escoba.",
            "Vaciar la mesa llevándose justo cuatro cartas es una escoba.",
          ),
      opening_escoba &&
        say(
          "If the first four cards make 15, or two 15s, the dealer takes them for one escoba or two.",
          "Si las cuatro primeras cartas suman 15, o dos veces 15, se las lleva quien reparte, con una escoba o dos.",
        ),
    ),
    section(
      say("What the cards count", "Lo que valen las cartas"),
      say("Up to 7, each counts its number.", "Hasta el 7, cada una vale su número."),
      pictures(
        "values",
        ...NUMBERS[deck].map((number) => [`${valueOf(`${number}c`, deck)}`, `${number}c`]),
      ),
    ),
    scoring(options),
    section(say("Other words", "Otras palabras"), terms(...ROUND_AND_SIDE)),
  ];
}

function duty({ must_capture, penalty }) {
  return {
    card: say(
      "A card that can make 15 must, but you may play another.",
      "La carta que suma 15 debe recoger, pero puedes jugar otra.",
    ),
    hand: say(
      "If any of your cards can make 15, you must take.",
      "Si alguna de tus cartas suma 15, debes recoger.",
    ),
    penalty:
      penalty > 0 && say("You may pass up a 15, at a cost.", "Puedes no recoger, pero se paga."),
  }[must_capture];
}

function scoring({ scoring: rule, must_capture, penalty, target, rounds }) {
  const most = say("1 point for taking the most.", "1 punto para quien recoja más.");
  const orAll =
    rule === "fournier" ? say(" 1 more for all of them.", " 1 más por tenerlos todos.") : "";
  const few =
    rule === "fournier" &&
    say(
      " Of two sides, 2 more if the other took under 10, and the game if it took none.",
      " Entre dos bandos, 2 más si el otro no llega a 10, y la partida si no recoge ninguna.",
    );
  const length =
    rounds === "open"
      ? say("After each round, play on or stop.", "Tras cada mano se decide si seguir.")
      : say(
          `Rounds to play: ${rounds}. The most points win.`,
          `Manos que se juegan: ${rounds}. Gana quien suma más puntos.`,
        );
  return section(
    say("Scoring", "El tanteo"),
    terms(
      ["escobas", "Escobas", say("1 point each.", "1 punto cada una.")],
      ["cards", say("Cards", "Cartas"), [most, few]],
      ["oros", "Oros", most + orAll],
      ["seven_of_oros", say("7 of oros", "7 de oros"), say("1 point.", "1 punto.")],
      rule === "setenta"
        ? [
            "setenta",
            "Setenta",
            say(
              "1 point for the best sum of one card of each suit, valued as below. Any other card is worth 10, and all four suits are needed.",
              "1 punto para la mejor suma de una carta de cada palo, con los valores de abajo. Las demás valen 10, y hacen falta los cuatro palos.",
            ),
          ]
        : ["sevens", say("Sevens", "Sietes"), most + orAll],
      must_capture === "penalty" &&
        penalty > 0 && [
          "missed_captures",
          say("Missed 15s", "Renuncios"),
          say(
            `Each turn on which you could make 15 and did not costs ${penalty}, at the end of the round.`,
            `Cada turno en que pudiste sumar 15 y no lo hiciste resta ${penalty}, al acabar la mano.`,
          ),
        ],
    ),
    rule === "setenta" &&
      pictures("setenta-values", ...SETENTA.map(([number, value]) => [`${value}`, `${number}e`])),
    say("A tie scores nothing.", "El empate no da puntos."),
    target ? say(`The game is to ${target}.`, `La partida es a ${target}.`) : length,
  );
}
