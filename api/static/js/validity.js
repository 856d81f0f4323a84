// What is wrong with a field, in the page's language. The browser would say it in its own.

import { showError } from "./alerts.js";
import { say } from "./i18n.js";

/** Call it once, as the page loads. */
export function explainInvalidFields() {
  addEventListener("invalid", explain, { capture: true });
}

function explain(event) {
  const control = event.target;
  event.preventDefault();
  if (control !== control.form.querySelector(":invalid:not(fieldset)")) return;
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  const [label] = control.labels;
  const name = (label?.querySelector("span") ?? label)?.textContent.trim() ?? control.ariaLabel;
  showError(adviceFor(control, say(`“${name}”`, `«${name}»`)));
}

function adviceFor({ type, value, min, max, validity }, name) {
  if (type === "checkbox") return say(`Tick ${name} first.`, `Marca antes ${name}.`);
  if (type === "number" && min && max) {
    return say(
      `${name} takes a whole number from ${min} to ${max}.`,
      `${name} admite un número entero de ${min} a ${max}.`,
    );
  }
  return value.trim() || validity.badInput
    ? say(`${name} cannot have that value. Change it.`, `${name} no admite ese valor. Cámbialo.`)
    : say(`Fill in ${name} first.`, `Rellena antes ${name}.`);
}
