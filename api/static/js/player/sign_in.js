// The ways in: signing up, a recovery code, and a link from another device.

import { Api, Problem, randomHex } from "../api.js";
import { isHex } from "../audit/ed25519.js";
import { field, form, h, reloadScreen } from "../dom.js";
import { say } from "../i18n.js";
import { nameField } from "../seat/joining.js";
import { changeSecret } from "../seat/signing.js";
import * as storage from "../storage.js";
import { moveSeatsToSecret } from "./devices.js";
import { whySignedOut } from "./identity.js";
import { RECOVERY_CODE } from "./recovery.js";

function become({ id, name, token, recovery_code }) {
  const before = [storage.savedPlayer(), storage.formerPlayer()].find((each) => each?.id === id);
  storage.saveFormerPlayer(null);
  storage.savePlayer({
    id,
    name,
    token,
    secrets: before?.secrets,
    code: recovery_code ?? before?.code,
  });
  return before;
}

export function signUpPanel(api) {
  const title = say("Become a player", "Hazte jugador");
  async function create({ name }) {
    become(await api.post("players", { name }));
    reloadScreen();
  }
  const why = whySignedOut();
  return h(
    "section.panel.stack.own-player",
    h("h1", title),
    why && h("p.caution", { role: "status" }, why),
    h(
      "p",
      say(
        "A player has the same games on every device, and can play for a rating. There is no e-mail and no password.",
        "Un jugador tiene sus partidas en todos sus dispositivos, y puede jugar por la clasificación. Sin correo ni contraseña.",
      ),
    ),
    form("form.row", create, nameField(storage.savedName() ?? ""), h("button.main", title)),
    h("h2", say("Already a player?", "¿Ya eres jugador?")),
    h(
      "p",
      say(
        "On a device where you are signed in, choose “Use another device”. Or type your recovery code, which signs out all the others.",
        "En un dispositivo donde ya hayas entrado, elige «Usar otro dispositivo». O escribe tu código de recuperación, que cierra la sesión en todos los demás.",
      ),
    ),
    recoveryForm(api),
  );
}

function recoveryForm(api) {
  async function recover({ code }) {
    const headers = { "Idempotency-Key": storage.savedRecoveryKey() ?? randomHex(16) };
    storage.saveRecoveryKey(headers["Idempotency-Key"]);
    // The downloaded file may be pasted whole, and ends with the code.
    const typed = code.split(":").at(-1);
    const me = await api.json("POST", "recoveries", { code: typed }, headers);
    become(me);
    storage.saveRecoveryKey(null);
    // The devices that are now shut out know the old secret.
    changeSecret();
    reloadScreen();
    await moveSeatsToSecret(new Api(new AbortController().signal, me.token));
  }
  const asTyped = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  return form(
    "form.row",
    recover,
    field(RECOVERY_CODE, h("input", { name: "code", required: true, ...asTyped })),
    h("button", say("Sign in", "Entrar")),
  );
}

/** `secret` is the player's signing secret, which a bare token comes without. */
export async function signInByLink(signal, token, secret) {
  // Neither must stay in the browser's history.
  history.replaceState(null, "", "#/me");
  if (secret !== undefined && !isHex(secret, 32)) {
    const detail = say(
      "This link is cut short. Copy the whole of it.",
      "A este enlace le falta un trozo. Cópialo entero.",
    );
    throw new Problem({ detail });
  }
  const api = new Api(signal, token);
  const me = await api.get("me").catch((error) => {
    const detail = say(
      "This link no longer signs in. Make another, or use your recovery code.",
      "Este enlace ya no da acceso. Crea otro, o usa tu código de recuperación.",
    );
    throw error.code === "not_a_player" ? new Problem({ detail }) : error;
  });
  const question = questionBefore(storage.savedPlayer(), me, secret);
  if (question && !confirm(question)) return reloadScreen();
  const wasHere = become({ ...me, token });
  if (secret) changeSecret(secret);
  if (secret && wasHere) await moveSeatsToSecret(api);
  return reloadScreen();
}

function questionBefore(before, me, secret) {
  if (!before) return null;
  if (before.id !== me.id) {
    return say(
      `This browser is ${before.name}. Become ${me.name} instead? With no other device and no recovery code, ${before.name} is lost.`,
      `Este navegador es de ${before.name}. ¿Pasar a ser ${me.name}? Sin otro dispositivo ni código de recuperación, ${before.name} se pierde.`,
    );
  }
  // The operator can make a link too, with a secret that it knows.
  return (
    secret &&
    secret !== before.secrets?.[0] &&
    say(
      "Whoever made this link will be able to sign your moves. Did you make it yourself, on another device?",
      "Quien haya creado este enlace podrá firmar tus jugadas. ¿Lo creaste tú, en otro dispositivo?",
    )
  );
}
