// The two lines that can appear over any screen: an outage, and the latest refusal.

import { say } from "./i18n.js";

const REFUSAL_SHOWN_MS = 7000;

const outage = document.getElementById("outage");
const refusal = document.getElementById("refusal");
let timer;

export function showError(sentence) {
  // An open dialog would hide the page's own line.
  const line = document.querySelector("dialog[open] .refusal") ?? refusal;
  line.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => refusal.replaceChildren(), REFUSAL_SHOWN_MS);
}

export function reportOutage(isOut, message = "") {
  // Its later sentences say to try again, which the page does by itself.
  const why =
    message.split(". ")[0] || say("The server is not answering", "El servidor no responde");
  const sentence = isOut ? `${why}. ${say("Trying again…", "Reintentando…")}` : "";
  if (sentence !== outage.textContent) outage.textContent = sentence;
}

export function clearAlerts() {
  outage.replaceChildren();
  refusal.replaceChildren();
}
