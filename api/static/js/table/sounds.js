// Two quiet sounds at a table: one for the player's turn, and one for a call.

import { serverTime } from "../api.js";
import { GAMES } from "../games/index.js";
import { say } from "../i18n.js";
import { isLeader } from "../news/lead_tab.js";
import { checkbox } from "../preferences.js";
import { savePreferences, savedPreferences } from "../storage.js";

// Each tune is its notes, in hertz.
const TUNES = { turn: [659, 880], call: [392, 392, 523] };
const [VOLUME, BETWEEN_NOTES_S, NOTE_S] = [0.08, 0.11, 0.3];
// Anything older is being caught up with. It outlasts the pause on a score sheet.
const FRESH_MS = 12_000;

let audio = null;

const areOn = () => savedPreferences().sounds ?? true;

export function soundsSwitch() {
  function set(sounds) {
    savePreferences({ sounds });
    wake()?.then(() => play("turn"));
  }
  return checkbox("sounds", say("Sounds", "Sonidos"), areOn(), set);
}

/** Returns a function to call with each step once it is shown, and the newest view. */
export function tableSounds(signal) {
  let before = null;
  // A browser lets a page make a sound only after a gesture, and Safari only from one.
  if (navigator.userActivation?.hasBeenActive) wake();
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { signal });
  signal.addEventListener("abort", () => audio?.suspend());
  return (step, latest) => {
    const { view, events, isCatchUp } = step;
    const isFresh = serverTime() - Date.parse(events.at(-1)?.at) < FRESH_MS;
    const isLive = !signal.aborted && !isCatchUp && isFresh && view.turn === latest.turn;
    const tune = isLive && view.seat !== null && tuneFor(before, step);
    before = view;
    if (tune) playInOneTab(tune, `${view.id}.${view.turn}`);
  };
}

function tuneFor(before, { view, events: [first] }) {
  if (!before || before.turn === view.turn) return null;
  const said = (at, seat) => at.round > 0 && GAMES[view.game].speech?.(at, seat);
  const hasCalled = ({ seat }) => said(view, seat) && said(view, seat) !== said(before, seat);
  if (view.seats.some(hasCalled)) return "call";
  const goesOn = first.data.seat === view.seat && before.to_act.includes(view.seat);
  return view.to_act.includes(view.seat) && !goesOn && "turn";
}

function wake() {
  if (!areOn() || !window.AudioContext) return null;
  audio ??= new AudioContext();
  // It fails where there is nothing to play on.
  return audio.resume().catch(() => {});
}

/** Plain HTTP has no locks, and there only the tab last used makes a sound. */
function playInOneTab(tune, moment) {
  if (!areOn() || audio?.state !== "running") return;
  if (!navigator.locks) return void (isLeader() && play(tune));
  function playAndHold(lock) {
    if (!lock) return null;
    play(tune);
    return new Promise((release) => setTimeout(release, FRESH_MS));
  }
  // A browser that stores nothing refuses locks too.
  navigator.locks
    .request(`tapete.sound.${moment}`, { ifAvailable: true }, playAndHold)
    .catch(() => isLeader() && play(tune));
}

function play(tune) {
  TUNES[tune].forEach((frequency, at) => {
    const start = audio.currentTime + at * BETWEEN_NOTES_S;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + NOTE_S);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_S);
  });
}
