import { say } from "../i18n.js";

/** Points with their unit, where there is little room. A bare number there is a count. */
export const shortPoints = (count) => `${count}\u00a0${say("pt", "pto")}${count === 1 ? "" : "s"}`;
