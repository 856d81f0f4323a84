// What one of the browser's checks can find, in the shape of the server's.

import { say } from "../i18n.js";

export const passed = (detail) => ({ ok: true, detail });

/** `extra` may have the `seq` by which the history has gone wrong. */
export const failed = (detail, extra) => ({ ok: false, detail, ...extra });

export const nothingToCheck = (detail) => ({ ok: null, detail });

/** Something is left as the server's word, so the audit is no clean pass. */
export const inDoubt = (...doubts) => ({ ok: null, detail: doubts.join(" "), doubts });

export const NO_SEAT = nothingToCheck(
  say("This browser had no seat at the table.", "Este navegador no tuvo asiento en esta mesa."),
);

export const CANNOT_VERIFY = inDoubt(
  say(
    "No signature was checked here: that needs HTTPS and a recent browser.",
    "Aquí no se comprobó ninguna firma: hace falta HTTPS y un navegador reciente.",
  ),
);

export const NO_CASE_FILE = inDoubt(
  say(
    "A bare record has no signed moves or disputes. Audit the case file for those.",
    "El acta sola no trae jugadas firmadas ni reclamaciones. Para eso, audita el expediente.",
  ),
);
