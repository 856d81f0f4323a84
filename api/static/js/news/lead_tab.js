// Which tab watches this browser's tables for all: the one last used. Web Locks would need HTTPS.

// A hidden tab's timers may run only once a minute.
const LEADER_SILENT_MS = 75_000;
const UNATTENDED_MS = 600_000;

const channel = new BroadcastChannel("tapete.lead");
const tieBreak = Math.random();
// The rank is when the tab was last pressed or focused. A pointer that passes over it is only a
// sign that somebody is there.
let [rank, stirredAt, heardAt] = [0, Date.now(), 0];
let leads = false;

export const isLeader = () => leads;
export const isAttended = () => Date.now() - stirredAt < UNATTENDED_MS;

/** Calls back when this tab gains or loses the lead. Returns what to call every few seconds. */
export function contendForLead(onChange) {
  function set(value) {
    if (value === leads) return;
    leads = value;
    if (leads) channel.postMessage(rank);
    onChange();
  }
  function claim() {
    stirredAt = Date.now();
    rank = stirredAt + tieBreak;
    set(true);
  }
  function resign() {
    if (leads) channel.postMessage(null);
    set(false);
  }
  channel.onmessage = ({ data: other }) => {
    heardAt = Date.now();
    if (other === null) set(true);
    else if (other > rank) set(false);
    else if (leads) channel.postMessage(rank);
  };
  for (const use of ["focus", "pageshow", "pointerdown", "keydown"]) addEventListener(use, claim);
  addEventListener("pointermove", () => (stirredAt = Date.now()));
  addEventListener("pagehide", resign);
  document.addEventListener("freeze", resign);
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  claim();

  return function keepLead() {
    if (leads) channel.postMessage(rank);
    else if (Date.now() - heardAt > LEADER_SILENT_MS) set(true);
  };
}
