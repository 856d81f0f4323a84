// The fields for a game's terms, which the forms for a table and for a tournament share.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { RULES, say } from "../i18n.js";
import { chosenOptions, goalOf, optionFields } from "../options.js";

const LENGTHS = { short: say("Short", "Corta"), full: say("Full", "Completa") };

/** What the server says of each game that the page can draw. */
export async function gameSpecs(api) {
  const { games } = await api.get("games");
  return Object.keys(GAMES).map((name) => games.find((spec) => spec.name === name));
}

export const seatCount = (spec, values) =>
  spec.seats.find((count) => count === Number(values.seats)) ?? spec.seats[0];

/** The options that differ from the preset's. */
export function optionsToSend(spec, values) {
  const chosen = chosenOptions(spec, values);
  return { ...GAMES[spec.name].lengths?.(values.rules, chosen)[values.length], ...chosen };
}

export function resolvedOptions(spec, values) {
  const preset = spec.presets[values.rules];
  const sides = "sides" in preset && {
    sides: GAMES[spec.name].sides(values.rules, seatCount(spec, values)),
  };
  return { ...preset, ...sides, ...optionsToSend(spec, values) };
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
  const [resolved, seats] = [resolvedOptions(spec, values), seatCount(spec, values)];
  const isOffered = (option) =>
    !fixed.includes(option) && (GAMES[spec.name].offers?.(option, resolved, seats) ?? true);
  return optionFields(spec, values.rules, isOffered);
}

function radioGroup(legend, name, labels, chosen) {
  const choices = Object.entries(labels).map(([value, label]) =>
    h("label", h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset.switches", { "data-key": name }, h("legend", legend), choices);
}
