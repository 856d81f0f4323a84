// The time that is left until a moment, by the server's clock.

import { serverTime } from "./api.js";
import { h } from "./dom.js";

function timeLeft(until) {
  const left = Math.max(0, Math.ceil((Date.parse(until) - serverTime()) / 1000));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(left % 60).padStart(2, "0")}`;
}

/** It keeps itself up to date, and a screen reader does not announce each second. */
export function countdown(until) {
  const attributes = { datetime: until, role: "timer", "aria-live": "off" };
  return h("time.countdown", attributes, timeLeft(until));
}

setInterval(() => {
  for (const each of document.querySelectorAll(".countdown")) {
    each.textContent = timeLeft(each.dateTime);
  }
}, 1000);
