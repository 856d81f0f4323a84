// Shows the screen that the address names, and stops the one before it.

import { Problem } from "./api.js";
import { auditScreen } from "./audit/screen.js";
import { h, show } from "./dom.js";
import { homeScreen } from "./home/screen.js";
import { clearNotices, notify } from "./notices.js";
import { replayScreen } from "./replay/screen.js";
import { tableScreen } from "./table/screen.js";
import { language, say } from "./words.js";

const SCREENS = new Map([
  ["table", tableScreen],
  ["replay", replayScreen],
  ["audit", auditScreen],
]);

const main = document.querySelector("main");
let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, search] = location.hash.split("?");
  const [, name, id = ""] = path.split("/");
  const screen = SCREENS.get(name) ?? homeScreen;
  const root = h("div");
  clearNotices();
  document.title = "Tapete";
  main.replaceChildren(root);
  main.focus();
  scrollTo(0, 0);
  try {
    await screen(root, { id: encodeURIComponent(id), query: new URLSearchParams(search), signal });
  } catch (error) {
    if (signal.aborted) return;
    root.replaceChildren(deadEnd(error));
    if (!(error instanceof Problem)) throw error;
  }
}

function sentenceFor(error) {
  return error instanceof Problem
    ? error.message
    : say("Something went wrong. Reload the page.", "Algo ha fallado. Recarga la página.");
}

function deadEnd(error) {
  return h(
    "section.panel.narrow",
    h("p", { role: "alert" }, sentenceFor(error)),
    h(
      "p.row",
      h("button", { onclick: route }, say("Try again", "Reintentar")),
      h("a", { href: "#/" }, say("Back to the start", "Volver al inicio")),
    ),
  );
}

// Whatever a click sets going ends here if it is refused, so no handler need catch anything.
addEventListener("unhandledrejection", (event) => {
  const wasLeft = event.reason?.name === "AbortError";
  if (wasLeft || event.reason instanceof Problem) event.preventDefault();
  if (!wasLeft) notify(sentenceFor(event.reason));
});

document.documentElement.lang = language;
show(
  document.querySelector("nav"),
  h("a", { href: "#/audit" }, say("Audit a record", "Auditar un acta")),
  h("a", { href: "docs" }, "API"),
);
addEventListener("hashchange", route);
route();
