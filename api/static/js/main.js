// Shows the screen that the address names, and stops the one before it.

import { keepAddress } from "./address.js";
import { clearAlerts, showError } from "./alerts.js";
import { Problem, WENT_WRONG } from "./api.js";
import { auditScreen } from "./audit/screen.js";
import { clubsScreen } from "./club/list.js";
import { clubScreen } from "./club/screen.js";
import { closeDialog } from "./dialog.js";
import { operatorScreen } from "./disputes/operator.js";
import { h, show } from "./dom.js";
import { homeScreen } from "./home/screen.js";
import { watchSeeking } from "./home/seek_status.js";
import { language, languageSwitch, say } from "./i18n.js";
import { browserControls } from "./installed.js";
import { screenChanged, watchTables } from "./news/watch.js";
import { watchPlayer } from "./player/identity.js";
import { profileScreen } from "./player/profile.js";
import { playerScreen } from "./player/screen.js";
import { refereeScreen } from "./referee/screen.js";
import { replayScreen } from "./replay/screen.js";
import { onPlayerChange, saveAccess, savedPlayer } from "./storage.js";
import { tableScreen } from "./table/screen.js";
import { guardTaps } from "./taps.js";
import { newTournamentScreen } from "./tournament/new_tournament.js";
import { tournamentScreen } from "./tournament/screen.js";
import { explainInvalidFields } from "./validity.js";

const SCREENS = new Map([
  ["table", tableScreen],
  ["replay", replayScreen],
  ["audit", auditScreen],
  ["me", playerScreen],
  ["player", profileScreen],
  ["clubs", clubsScreen],
  ["club", clubScreen],
  ["new-tournament", newTournamentScreen],
  ["tournament", tournamentScreen],
  ["referee", refereeScreen],
  ["operator", operatorScreen],
]);

const main = document.querySelector("main");
let navigation = new AbortController();

async function route() {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const [path, search] = location.hash.split("?");
  const [, name, given = ""] = path.split("/");
  const [id, query] = [encodeURIComponent(given), new URLSearchParams(search)];
  const invitation = name !== "club" && query.get("invitation");
  if (invitation) saveAccess(id, { invitation });
  const screen = SCREENS.get(name) ?? homeScreen;
  const root = h("div");
  clearAlerts();
  closeDialog();
  drawLinks();
  screenChanged(name === "table" ? id : null);
  document.title = "Tapete";
  main.replaceChildren(root);
  main.focus();
  scrollTo(0, 0);
  try {
    await screen(root, { id, query, signal });
  } catch (error) {
    if (signal.aborted) return;
    root.className = "";
    root.replaceChildren(errorPanel(error));
    if (!(error instanceof Problem)) throw error;
  }
}

function drawLinks() {
  const player = savedPlayer()?.name ?? say("Become a player", "Hazte jugador");
  show(
    document.querySelector("header nav"),
    h("a.clubs", { href: "#/clubs" }, say("Clubs", "Clubes")),
    h("a", { href: "#/me" }, player),
    languageSwitch(),
  );
  show(
    document.querySelector("footer"),
    browserControls(),
    h("a", { href: "#/referee" }, say("Referee a round", "Contar una mano")),
    h("a", { href: "#/audit" }, say("Audit a record", "Auditar un acta")),
    h("a", { href: "#/operator" }, say("Arbiters and operator", "Árbitros y operador")),
    h("a", { href: "docs" }, "API"),
  );
}

function errorMessage(error) {
  return error instanceof Problem ? error.message : WENT_WRONG;
}

function errorPanel(error) {
  return h(
    "section.panel.narrow",
    h("h1", say("This cannot be shown", "No se puede mostrar")),
    h("p", { role: "alert" }, errorMessage(error)),
    h(
      "p.row",
      h("button", { onclick: route }, say("Try again", "Reintentar")),
      h("a", { href: "#/" }, say("Back to the start", "Volver al inicio")),
    ),
  );
}

// Errors from event handlers are shown here, so no handler needs to catch them.
addEventListener("unhandledrejection", (event) => {
  const isAborted = event.reason?.name === "AbortError";
  if (isAborted || event.reason instanceof Problem) event.preventDefault();
  if (!isAborted) showError(errorMessage(event.reason));
});

document.documentElement.lang = language;
guardTaps();
explainInvalidFields();
keepAddress();
addEventListener("hashchange", route);
onPlayerChange(drawLinks);
watchSeeking();
route();
watchPlayer();
watchTables();
