// The frame that play and replay share. It fills the window, and never scrolls.

import { openDialog } from "../dialog.js";
import { button, h, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { openHelp } from "../help/help.js";
import { languageSwitch, roundName, say } from "../i18n.js";
import { Board } from "./board.js";

export class Stage {
  board = new Board();
  /** Beside the board, or in its place on a narrow screen. */
  aside = h("aside.panel");
  #bar = h("div.bar");
  element = h("div.stage", this.#bar, h("div.play", this.board.element), this.aside);

  /** `openSheets` is called for the score sheets, and `menu` for the menu's entries. */
  drawBar(view, { openSheets, menu, chat }) {
    const game = GAMES[view.game];
    const { target } = view.options;
    const details = [
      game.lengths && roundName(view.round),
      target && say(`to ${target}`, `a ${target}`),
    ];
    const help = () =>
      button(say("Help", "Ayuda"), () => openHelp(view.game, view.options), "button.open-help");
    // The menu has the help too, since on a phone the chat's button takes its place in the bar.
    const openMenu = () =>
      openDialog(say("Menu", "Menú"), h("div.menu", help(), menu(), languageSwitch()));
    const toggle = () => {
      this.element.classList.toggle("aside-open");
      this.drawBar(view, { openSheets, menu, chat });
    };
    const isOpen = this.element.classList.contains("aside-open");
    show(
      this.#bar,
      h("a.home", { href: "#/" }, h("img", { src: "static/icon.svg", alt: "Tapete" })),
      h("h1", game.title, h("small", details.filter(Boolean).join(" · "))),
      help(),
      button(say("Count", "Tanteo"), openSheets),
      h(
        "button.toggle",
        { onclick: toggle },
        isOpen ? say("Table", "Mesa") : say("Moves", "Jugadas"),
      ),
      chat,
      button(say("Menu", "Menú"), openMenu),
    );
  }
}
