// What a person has chosen in this browser, and what a newcomer gets until then.

import { h } from "./dom.js";
import { GAMES } from "./games/index.js";
import { say } from "./i18n.js";
import { recentSeats, savePreferences, savedPreferences } from "./storage.js";

function preferences() {
  const defaults = recentSeats().length
    ? { level: "expert", guided: [] }
    : { level: "basic", guided: Object.keys(GAMES) };
  return { ...defaults, ...savedPreferences() };
}

/** Call it before a seat is saved, after which a newcomer looks like anybody who has played. */
export const keepDefaults = () => savePreferences(preferences());

export const chosenLevel = () => preferences().level;
export const chooseLevel = (level) => savePreferences({ level });

export const isGuided = (game) => preferences().guided.includes(game);
export const stopGuiding = () => savePreferences({ guided: [] });

export function setGuided(game, isOn) {
  const others = preferences().guided.filter((each) => each !== game);
  savePreferences({ guided: isOn ? [...others, game] : others });
}

export function guideSwitch(game) {
  const label = say("Guide me step by step", "Guíame paso a paso");
  return checkbox("guide", label, isGuided(game), (isOn) => setGuided(game, isOn));
}

export function checkbox(name, label, checked, set) {
  const onchange = ({ target }) => set(target.checked);
  return h("label.check.switch", h("input", { type: "checkbox", name, checked, onchange }), label);
}
