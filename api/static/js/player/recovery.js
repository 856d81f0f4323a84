// The recovery code: saving a new one, and asking for one.

import { fullAddress } from "../address.js";
import { openDialog } from "../dialog.js";
import { button, download, form, h, reloadScreen } from "../dom.js";
import { formatDate, say } from "../i18n.js";
import { copyButton } from "../links.js";
import { savePlayer, savedPlayer } from "../storage.js";

export const RECOVERY_CODE = say("Recovery code", "Código de recuperación");
const GET_A_CODE = say("Get a recovery code", "Obtener un código");
const NO_CODE = say(
  "You have not saved one. Without it, losing your devices loses your player.",
  "No has guardado ninguno. Sin él, si pierdes tus dispositivos pierdes tu jugador.",
);

/** Once, and only on the home screen, where it interrupts no game. */
export async function remindOfCode(get) {
  const isDue = () => /^#?\/?$/.test(location.hash) && savedPlayer() && !savedPlayer().wasReminded;
  if (!isDue()) return;
  const hasOne = !savedPlayer().code && (await get("me/recovery-code")).created_at;
  if (!isDue()) return;
  savePlayer({ ...savedPlayer(), wasReminded: true });
  if (hasOne) return;
  openDialog(RECOVERY_CODE, h("p", NO_CODE), h("a.button", { href: "#/me" }, GET_A_CODE));
}

/** The code stays in the browser until its owner says that it is safe, so a reload loses nothing. */
export function saveCodePanel({ name, code }, onSaved) {
  function done() {
    savePlayer({ ...savedPlayer(), code: undefined });
    onSaved();
  }
  const file = `Tapete · ${name}\n${fullAddress("#/me")}\n${RECOVERY_CODE}: ${code}\n`;
  return h(
    "section.panel.narrow.stack.save-code",
    h("h1", say("Save your recovery code", "Guarda tu código de recuperación")),
    h(
      "p",
      say(
        "It is your way back in if you lose this device, or the browser forgets you. Whoever has it can become you. It is not shown again.",
        "Con él vuelves a entrar si pierdes este dispositivo o el navegador te olvida. Quien lo tenga puede hacerse pasar por ti. No se vuelve a mostrar.",
      ),
    ),
    h("p.code", { translate: "no" }, code),
    h(
      "div.row",
      copyButton(say("Copy", "Copiar"), code),
      button(say("Download", "Descargar"), () => download("tapete-recovery-code.txt", file)),
    ),
    form(
      "form.stack",
      done,
      h(
        "label.check",
        h("input", { type: "checkbox", name: "saved", required: true }),
        say("I have saved it outside this browser", "Lo he guardado fuera de este navegador"),
      ),
      h("button.main", say("Continue", "Continuar")),
    ),
  );
}

export async function recoveryPanel(api) {
  const { created_at, by_operator } = await api.get("me/recovery-code");
  const { tokens } = by_operator ? await api.get("me/tokens") : { tokens: [] };
  async function ask() {
    const { recovery_code: code } = await api.post("me/recovery-code");
    savePlayer({ ...savedPlayer(), code });
    reloadScreen();
  }
  const offer = (sentence) => [
    h("p.caution", sentence),
    form("form.row", ask, h("button.main", GET_A_CODE)),
  ];
  const operators = say(
    "Yours came from access that the operator issued, so the operator may have it. Replace it.",
    "El tuyo viene de un acceso que emitió el operador, que puede tenerlo. Cámbialo.",
  );
  const made = (date) =>
    say(
      `Made on ${date}. Using it gives you a new one. If you have lost it, or it was not you who made it, ask the operator to end it.`,
      `Creado el ${date}. Al usarlo recibes otro. Si lo has perdido, o no lo creaste tú, pide al operador que lo anule.`,
    );
  const mayReplace = tokens.some((each) => each.current && !each.by_operator);
  return h(
    "section.recovery.stack",
    h("h2", RECOVERY_CODE),
    !created_at
      ? offer(NO_CODE)
      : mayReplace
        ? offer(operators)
        : h("p", made(formatDate(created_at))),
  );
}
