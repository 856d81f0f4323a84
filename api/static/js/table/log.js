// All that has happened at a table, newest first.

import { isResult, loggedIn, ruledResult, sentenceOf, withNote } from "../board/sentences.js";
import { h } from "../dom.js";
import { say } from "../i18n.js";

export class Log {
  element = h("ol.log", {
    tabindex: 0,
    "aria-label": say("What has happened", "Lo que ha pasado"),
  });
  events = [];

  add(view, events) {
    const added = events.filter(({ seq }) => seq > (this.events.at(-1)?.seq ?? 0));
    for (const event of added) this.events.push(event);
    for (const event of loggedIn(view, added)) {
      const classes = {
        scored: event.type === "points_scored",
        opening: event.type === "round_started",
        result: isResult(event),
      };
      this.#insert(event.at, classes, sentenceOf(view, event));
    }
    if (!view.ruling) return;
    for (const replaced of this.element.querySelectorAll(".result")) replaced.remove();
    const at = [view.ruling.at, view.ended_at].sort()[1];
    this.#insert(at, { result: true, scored: true }, ruledResult(view));
  }

  /** News of the disputes, which goes among the events by its time. */
  addNews(news) {
    for (const { at, sentence, note } of news) {
      this.#insert(at, { remark: true }, withNote(sentence, note));
    }
  }

  #insert(at, classes, sentence) {
    let older = this.element.firstElementChild;
    while (older?.dataset.at > at) older = older.nextElementSibling;
    this.element.insertBefore(h("li", { classes, "data-at": at }, sentence), older);
  }

  /** The round that has just ended, or null once the next is dealt. */
  get finishedRound() {
    const last = this.events.findLast(
      ({ type }) => type === "round_started" || type === "round_ended",
    );
    return last?.type === "round_ended" ? last.data.round : null;
  }

  /** `latest`, after whatever has scored in this round since the seat's own last move. */
  recent(seat, latest) {
    const since = this.events.findLastIndex(
      ({ type, actor, data }) =>
        type === "round_started" || (actor !== "table" && data.seat === seat),
    );
    const isUnread = ({ type, seq }) => type === "points_scored" && seq < latest[0]?.seq;
    return [...this.events.slice(since).filter(isUnread), ...latest];
  }
}
