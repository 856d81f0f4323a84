// A player's devices, and the signing secret that they share and the server never sees.

import { fullAddress } from "../address.js";
import { showError } from "../alerts.js";
import { Problem, withQuery } from "../api.js";
import { button, h, show } from "../dom.js";
import { formatDate, say } from "../i18n.js";
import { linkField } from "../links.js";
import { SeatCommands } from "../seat/commands.js";
import { hasEnded } from "../seat/joining.js";
import { changeSecret, derivedKey, heldKey, signingSecret } from "../seat/signing.js";
import { recentSeats } from "../storage.js";

// A seat that was taken this lately may not be in the server's list yet.
const LONGEST_LISTING_LAG_MS = 3_600_000;
const GONE = ["game_over", "no_such_table"];

const OPERATOR_ON_THIS_DEVICE = say(
  "This device's access comes from the operator, who may have a copy and could see your cards with it. Each table that you open here records that as a look.",
  "El acceso de este dispositivo viene del operador, que puede tener una copia y ver tus cartas con ella. Cada mesa que abras aquí lo anota como una consulta.",
);
const OPERATOR_ON_ANOTHER = say(
  "The operator issued access to your player. Whoever holds it can see your cards, and each table records that as a look. If you did not ask for it, shut out other devices and audit your games. It stays in this list for good.",
  "El operador emitió un acceso a tu jugador. Quien lo tenga puede ver tus cartas, y cada mesa lo anota como una consulta. Si no lo pediste, cierra los demás dispositivos y audita tus partidas. Queda en esta lista para siempre.",
);

export async function devicesPanel(api) {
  const [list, outcome] = [h("div"), h("div")];
  const listed = async () => (await api.get("me/tokens")).tokens;
  const refresh = async () => show(list, deviceList(await listed()));

  async function addDevice() {
    await moveSeatsToSecret(api);
    const { token } = await api.post("me/tokens");
    const label = say(
      "Open this link on it. Keep it secret: it signs in as you, and signs your moves.",
      "Abre este enlace en él. No lo compartas: da acceso a tu jugador y firma tus jugadas.",
    );
    const link = withQuery("#/me", { token: `${token}.${signingSecret()}` });
    await refresh();
    show(outcome, linkField(label, fullAddress(link)));
  }
  async function shutOutOthers() {
    for (const { id, current, revoked } of await listed()) {
      if (!current && !revoked) await api.json("DELETE", `me/tokens/${id}`);
    }
    changeSecret();
    await moveSeatsToSecret(api);
    await refresh();
    const done = say(
      "Your other devices are shut out.",
      "Tus demás dispositivos ya no tienen acceso.",
    );
    show(outcome, h("p", { role: "status" }, done));
  }
  await refresh();
  return h(
    "section.devices.stack",
    h("h2", say("Your devices", "Tus dispositivos")),
    list,
    h(
      "div.row",
      button(say("Use another device", "Usar otro dispositivo"), addDevice),
      button(say("Shut out other devices", "Cerrar los demás dispositivos"), shutOutOthers),
    ),
    outcome,
  );
}

function deviceList(tokens) {
  const line = ({ id, created_at, current, by_operator, revoked }) => {
    const notes = [
      current && say("this device", "este dispositivo"),
      by_operator && say("from the operator", "del operador"),
      revoked && say("shut out", "cerrado"),
    ];
    const text = [formatDate(created_at), ...notes].filter(Boolean).join(" · ");
    return h("li", { "data-key": id, classes: { issued: by_operator } }, text);
  };
  const issued = tokens.filter(({ by_operator }) => by_operator);
  const warning = issued.some(({ current }) => current)
    ? OPERATOR_ON_THIS_DEVICE
    : OPERATOR_ON_ANOTHER;
  return [h("ul.bullets", tokens.map(line)), issued.length > 0 && h("p.caution", warning)];
}

/** Gives each live seat the key that the newest secret derives, signed for by the key that it has. */
export async function moveSeatsToSecret(api) {
  for (const id of await liveTables(api)) {
    await moveSeat(api, id).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      if (!GONE.includes(error.code)) showError(error.message);
    });
  }
}

async function liveTables(api) {
  const isNew = ({ isPlayer, at }) => isPlayer && Date.now() - at < LONGEST_LISTING_LAG_MS;
  const ids = new Set(
    recentSeats()
      .filter(isNew)
      .map(({ table }) => table),
  );
  for (let cursor = ""; cursor !== null;) {
    const { tables, next } = await api.get("me/tables", { cursor });
    for (const table of tables) if (!hasEnded(table)) ids.add(table.id);
    cursor = tables.some(hasEnded) ? null : next;
  }
  return ids;
}

async function moveSeat(api, id) {
  const view = await api.get(`tables/${id}`);
  if (hasEnded(view) || !view.keys[view.seat]) return;
  const key = await derivedKey(id);
  // A key that is not held here is left alone, since nothing could sign for the change.
  if (key && key.publicKey !== view.keys[view.seat] && (await heldKey(view))) {
    await new SeatCommands(api, view).changeKey(key);
  }
}
