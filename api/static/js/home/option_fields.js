// A game's options as form fields. Each is offered only if it can be had with those before it.

import { applies, setupOf, valueLabel } from "../catalogue.js";
import { field, h, select } from "../dom.js";
import { language, say } from "../i18n.js";

// For an option that takes words as well as numbers.
const FEW = [1, 2, 3, 4, 5, 10];
const ANOTHER = "another";

/**
 * `values` are a form's, and `given` any options that the form lays over the preset. The answer has
 * the `offers` to draw, the options `chosen` among them, and those that the table has in `all`.
 */
export function readOptions(spec, values, seats, given = {}) {
  const all = { ...setupOf(spec, values.rules, seats).options, ...given };
  const [offers, chosen] = [[], {}];
  for (const option of spec.form) {
    const { name, numbers } = option;
    const named = option.values
      .filter((each) => each.value !== null && each.seats.includes(seats))
      .map(({ value }) => value);
    if (!applies(option, { ...all, seats }) || (!numbers && named.length < 2)) continue;
    // A preset that has no use for an option leaves it to its first value.
    if (!numbers && !named.includes(all[name])) all[name] = named[0];
    const key = `${spec.name}.${name}`;
    offers.push({ option, key, named, usual: all[name] });
    const typed = values[values[key] === ANOTHER ? `${key}.number` : key];
    const value = named.find((each) => JSON.stringify(each) === typed);
    if (value !== undefined || (numbers && typed)) chosen[name] = all[name] = value ?? +typed;
  }
  return { offers, chosen, all };
}

/** Each starts blank, which leaves it to the preset. */
export function optionFields(offers, values) {
  return offers.map(({ option, key, named, usual }) => {
    const label = option.label[language];
    const blank = `${valueLabel(option, usual)} (${say("usual", "habitual")})`;
    if (!named.length) return field(label, numberInput(key, option, values, blank));
    const listed = [...(option.numbers ? FEW : []), ...named];
    const choices = [
      ["", blank],
      ...listed.map((each) => [JSON.stringify(each), valueLabel(option, each)]),
      ...(option.numbers ? [[ANOTHER, say("another number…", "otro número…")]] : []),
    ];
    return [
      field(label, select({ name: key }, choices, values[key])),
      values[key] === ANOTHER &&
        field(
          `${label}: ${say("how many", "cuántas")}`,
          numberInput(`${key}.number`, option, values, blank),
        ),
    ];
  });
}

function numberInput(name, { numbers }, values, placeholder) {
  const limits = { min: numbers.least, max: numbers.most };
  return h("input", { name, type: "number", value: values[name], placeholder, ...limits });
}
