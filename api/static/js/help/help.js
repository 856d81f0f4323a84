// How to play, as a table's own options have it. tests/slow/web/test_help.py holds it to the rules.

import { openDialog } from "../dialog.js";
import { GAMES } from "../games/index.js";
import { say } from "../i18n.js";
import { optionList } from "../catalogue.js";
import { guideSwitch } from "../preferences.js";
import { brisca } from "./brisca.js";
import { dedo_cagado } from "./dedo_cagado.js";
import { escoba } from "./escoba.js";
import { pictures, section } from "./parts.js";
import { truco } from "./truco.js";

const GUIDES = { truco, brisca, escoba, dedo_cagado };

export function openHelp(game, options) {
  openDialog(
    `${GAMES[game].title}: ${say("how to play", "cómo se juega")}`,
    guideSwitch(game),
    GUIDES[game](options),
    section(
      say("The deck", "La baraja"),
      pictures(
        "suits",
        [say("oros (coins)", "oros"), "2o"],
        [say("copas (cups)", "copas"), "2c"],
        [say("espadas (swords)", "espadas"), "2e"],
        [say("bastos (clubs)", "bastos"), "2b"],
      ),
      say("These are the figures:", "Estas son las figuras:"),
      pictures(
        "figures",
        [say("sota (jack)", "sota"), "10o"],
        [say("caballo (knight)", "caballo"), "11o"],
        [say("rey (king)", "rey"), "12o"],
      ),
    ),
    section(
      say("This table's options", "Las opciones de esta mesa"),
      optionList({ game, options }),
    ),
  );
}
