// The fields for a game's terms, which the forms for a table and for a tournament share.

import { setupOf } from "../catalogue.js";
import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { RULES, say } from "../i18n.js";
import { goalOf } from "../options.js";
import { optionFields, readOptions } from "./option_fields.js";

const LENGTHS = { short: say("Short", "Corta"), full: say("Full", "Completa") };

export const seatCount = (spec, values) =>
  spec.seats.find((count) => count === Number(values.seats)) ?? spec.seats[0];

const lengthOf = (spec, { rules, length }) => GAMES[spec.name].lengths?.(rules, {})[length];

const optionsOf = (spec, values) =>
  readOptions(spec, values, seatCount(spec, values), lengthOf(spec, values));

/** The options that differ from the preset's. */
export function optionsToSend(spec, values) {
  return { ...lengthOf(spec, values), ...optionsOf(spec, values).chosen };
}

export const resolvedOptions = (spec, values) => optionsOf(spec, values).all;

export function sideCount(spec, values) {
  const usual = setupOf(spec, values.rules, seatCount(spec, values)).sides;
  return resolvedOptions(spec, values).sides ?? usual;
}

export function lengthAndRules(spec, values) {
  const withGoal = ([length, label]) => [
    length,
    [label, h("small", goalOf(resolvedOptions(spec, { ...values, length })))],
  ];
  const lengths = () => Object.fromEntries(Object.entries(LENGTHS).map(withGoal));
  return [
    GAMES[spec.name].lengths &&
      radioGroup(say("Length", "Duración"), "length", lengths(), values.length),
    radioGroup(say("Rules", "Reglas"), "rules", RULES, values.rules),
  ];
}

/** Only the options that can be had with the rest, and none that is `fixed`. */
export function offeredOptions(spec, values, fixed = []) {
  const offers = optionsOf(spec, values).offers.filter(
    ({ option }) => !fixed.includes(option.name),
  );
  return optionFields(offers, values);
}

function radioGroup(legend, name, labels, chosen) {
  const choices = Object.entries(labels).map(([value, label]) =>
    h("label", h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset.switches", { "data-key": name }, h("legend", legend), choices);
}
