// For each game, a short round that the referee's empty fields show.

import { say } from "../i18n.js";

export const EXAMPLES = {
  truco: {
    hands: say(
      "Ana: ace of espadas, 7 of oros, 6 of oros\nBeto: ? ? ?",
      "Ana: el macho, 7 de oros y 6 de oros\nBeto: ? ? ?",
    ),
    moves: say(
      "Ana: envido\nBeto: quiero, 26\nAna: I have 33\nAna: plays the 6 of oros\nBeto: plays the 3 of copas",
      "Ana: envido\nBeto: quiero, 26\nAna: tengo 33\nAna: tira el 6 de oros\nBeto: mata con el 3 de copas",
    ),
  },
  brisca: {
    hands: say(
      "Ana: ace of oros, 4 of copas, rey of bastos\nBeto: ? ? ?",
      "Ana: as de oros, 4 de copas y rey de bastos\nBeto: ? ? ?",
    ),
    trump: say("7 of espadas", "7 de espadas"),
    moves: say(
      "Ana: leads the 4 of copas\nBeto: plays the 5 of copas\nBeto: takes the trick\nBeto: plays the caballo of bastos",
      "Ana: sale con el 4 de copas\nBeto: echa el 5 de copas\nBeto: se lleva la baza\nBeto: juega el caballo de bastos",
    ),
  },
  escoba: {
    hands: say(
      "Ana: 6 of bastos, 2 of espadas, rey of copas\nBeto: ? ? ?",
      "Ana: 6 de bastos, 2 de espadas y rey de copas\nBeto: ? ? ?",
    ),
    table: "4o 5c 7o 7e",
    moves: say(
      "Ana: plays 6b and takes 4o and 5c\nBeto: escoba with the ace of copas\nAna: lays down the 2 of espadas",
      "Ana: con el 6b levanta 4o y 5c\nBeto: escoba con el as de copas\nAna: deja el 2 de espadas",
    ),
  },
  dedo_cagado: {
    hands: say(
      "Ana: 5 of oros\nBeto: ace of bastos, 5 of copas",
      "Ana: 5 de oros\nBeto: as de bastos y 5 de copas",
    ),
    moves: say("Ana: draws the second card", "Ana: roba la segunda carta"),
  },
};
