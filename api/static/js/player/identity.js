// Noticing that this browser's player was renamed, shut out, erased or banned somewhere else.

import { Api, ignoring } from "../api.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h, reloadScreen } from "../dom.js";
import { say } from "../i18n.js";
import * as storage from "../storage.js";
import { remindOfCode } from "./recovery.js";

const CHECK_MS = 30_000;

// One check runs at a time, and one more may wait, since the running one may be out of date.
let [running, waiting] = [Promise.resolve(), null];

/** Keeps the saved player true for as long as the page is open. */
export function watchPlayer() {
  const check = () => document.hidden || checkPlayer();
  addEventListener("hashchange", check);
  document.addEventListener("visibilitychange", check);
  // A player's tokens, and its seats', carry its id.
  addEventListener("tokenrefused", ({ detail: token }) => {
    if (token.includes(`_${storage.savedPlayer()?.id}_`)) checkPlayer();
  });
  storage.onPlayerChange(({ isFromAnotherTab }) => {
    if (isFromAnotherTab && location.hash.startsWith("#/me")) reloadScreen();
  });
  setInterval(check, CHECK_MS);
  check();
}

/** An outage is left to the screen's own requests to report, and to the next check. */
export function checkPlayer() {
  waiting ??= running.then(() => {
    waiting = null;
    return (running = compareWithServer().catch(() => null));
  });
  return waiting;
}

/** A banned player's token is kept and tried again, since a ban may be lifted. */
function playerToCheck() {
  const former = storage.formerPlayer();
  return storage.savedPlayer() ?? (former?.why === "banned" ? former : null);
}

async function compareWithServer() {
  const asked = playerToCheck();
  if (!asked) return;
  const { name, why } = await standingOf(asked);
  // The person may have signed in afresh meanwhile.
  const { why: before, ...player } = playerToCheck() ?? {};
  if (player.token !== asked.token || (why && why === before)) return;
  if (why) return signOut(player, why);
  if (before) storage.saveFormerPlayer(null);
  if (before || name !== player.name) storage.savePlayer({ ...player, name });
  if (before) reloadScreen();
  await remindOfCode((path) => ask(path, player.token));
}

async function ask(path, token) {
  const signal = AbortSignal.timeout(CHECK_MS);
  return (await new Api(signal, token).open(path, { signal })).json();
}

async function standingOf({ id, token }) {
  try {
    return await ask("me", token);
  } catch (error) {
    if (error.code === "banned") return { why: "banned" };
    if (error.code !== "not_a_player") throw error;
    const exists = await ask(`players/${id}`).catch(ignoring("no_such_player"));
    return { why: exists ? "shut_out" : "erased" };
  }
}

function signOut(player, why) {
  // Signing secrets are kept, so that whoever signs in again still holds its seats' keys.
  storage.saveFormerPlayer(why === "erased" ? { why } : { ...player, why });
  storage.savePlayer(null);
  if (why === "erased") storage.saveName(null);
  reloadScreen();
  if (location.hash.startsWith("#/me")) return;
  const href = `#/me?${new URLSearchParams({ next: location.hash })}`;
  const signIn = {
    shut_out: say("Sign in again", "Volver a entrar"),
    erased: say("Become a player", "Hazte jugador"),
  }[why];
  openDialog(
    say("You are signed out", "Se ha cerrado tu sesión"),
    h("p", whySignedOut()),
    h(
      "div.row",
      button(say("Play as a guest", "Jugar como invitado"), closeDialog, "button.main"),
      signIn && h("a.button", { href }, signIn),
    ),
  );
}

/** A sentence, or nothing if this browser has not been signed out. */
export function whySignedOut() {
  const { name, why } = storage.formerPlayer() ?? {};
  return {
    shut_out: say(
      `${name} was signed out of this device, from another one or with the recovery code.`,
      `Se ha cerrado la sesión de ${name} en este dispositivo, desde otro o con el código de recuperación.`,
    ),
    erased: say(
      "This device's player has been erased.",
      "El jugador de este dispositivo se ha borrado.",
    ),
    banned: say(
      `The operator has banned ${name}. If the ban is lifted, this device signs in again by itself.`,
      `El operador ha vetado a ${name}. Si levanta el veto, este dispositivo vuelve a entrar solo.`,
    ),
  }[why];
}
