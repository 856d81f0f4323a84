// What the server says of each game: its presets, and its options' labels and conditions.

import { Api } from "./api.js";
import { h, show } from "./dom.js";
import { GAMES } from "./games/index.js";
import { language } from "./i18n.js";

let latest = null;

/** One for each game that the page can draw. */
export async function gameSpecs(api) {
  const { games } = await api.get("games");
  return (latest = Object.keys(GAMES).map((name) => games.find((spec) => spec.name === name)));
}

export const setupOf = (spec, rules, seats) =>
  spec.setups.find((each) => each.rules === rules && each.seats === seats);

/** `table` has the other options, and `seats`. A condition on what it lacks is taken to hold. */
export const applies = ({ needs }, table) =>
  Object.entries(needs).every(([name, values]) => !(name in table) || values.includes(table[name]));

export const valueLabel = ({ values }, value) =>
  values.find((each) => each.value === value)?.label[language] ?? `${value}`;

/** The options that count at a table. The list fills itself once the server has named them. */
export function optionList({ game, options, seats }) {
  const list = h("dl.options");
  const table = { ...options, ...(seats && { seats: seats.length ?? seats }) };
  function fill(specs) {
    const { form } = specs.find(({ name }) => name === game);
    const entry = (option) => [
      h("dt", option.label[language]),
      h("dd", valueLabel(option, options[option.name])),
    ];
    show(list, form.filter((each) => each.name in options && applies(each, table)).map(entry));
  }
  if (latest) fill(latest);
  else gameSpecs(new Api(new AbortController().signal)).then(fill);
  return list;
}
