// Shows the screen that the address names, and stops the one before it.

import { Problem } from "./api.js";
import { auditScreen } from "./audit/screen.js";
import { h, show } from "./dom.js";
import { homeScreen } from "./home/screen.js";
import { clearAlerts, showError } from "./alerts.js";
import { replayScreen } from "./replay/screen.js";
import { tableScreen } from "./table/screen.js";
import { language, say } from "./i18n.js";

const SCREENS = new Map([
  ["table", tableScreen],
  ["replay", replayScreen],
  ["audit", auditScreen],
]);

const main = document.querySelector("main");
let navigation = new AbortController();

async function route() {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const [path, search] = location.hash.split("?");
  const [, name, id = ""] = path.split("/");
  const screen = SCREENS.get(name) ?? homeScreen;
  const root = h("div");
  clearAlerts();
  document.title = "Tapete";
  main.replaceChildren(root);
  main.focus();
  scrollTo(0, 0);
  try {
    await screen(root, { id: encodeURIComponent(id), query: new URLSearchParams(search), signal });
  } catch (error) {
    if (signal.aborted) return;
    root.replaceChildren(errorPanel(error));
    if (!(error instanceof Problem)) throw error;
  }
}

function errorMessage(error) {
  return error instanceof Problem
    ? error.message
    : say("Something went wrong. Reload the page.", "Algo ha fallado. Recarga la página.");
}

function errorPanel(error) {
  return h(
    "section.panel.narrow",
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
show(
  document.querySelector("nav"),
  h("a", { href: "#/audit" }, say("Audit a record", "Auditar un acta")),
  h("a", { href: "docs" }, "API"),
);
addEventListener("hashchange", route);
route();
