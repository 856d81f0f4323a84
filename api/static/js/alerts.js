// The two lines that can appear over any screen: an outage, and the latest refusal.

import { say } from "./i18n.js";

const REFUSAL_SHOWN_MS = 7000;

const outage = document.getElementById("outage");
const refusal = document.getElementById("refusal");
let timer;

export function showError(sentence) {
  refusal.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(() => refusal.replaceChildren(), REFUSAL_SHOWN_MS);
}

export function reportOutage(isOut) {
  const sentence = say(
    "The server is not answering. Trying again…",
    "El servidor no responde. Reintentando…",
  );
  if (isOut !== outage.hasChildNodes()) outage.textContent = isOut ? sentence : "";
}

export function clearAlerts() {
  outage.replaceChildren();
  refusal.replaceChildren();
}
