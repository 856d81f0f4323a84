// A search of past games. It is kept in the address, so that Back returns to it.

import { withQuery } from "../api.js";
import { button, field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { say } from "../i18n.js";
import { MORE, PAGE, panel, tableList } from "./table_list.js";

export function search(api, query) {
  const place = h("div");

  async function find(filters, found = [], cursor = null) {
    const { game, name, day } = filters;
    const [since, until] = ["00:00", "23:59:59.999"].map((time) =>
      new Date(`${day}T${time}`).toJSON(),
    );
    const wanted = { played: true, game, name: name?.trim(), cursor, limit: PAGE };
    const page = await api.get("tables", day ? { ...wanted, since, until } : wanted);
    const tables = [...found, ...page.tables];
    const nextPage = () => find(filters, tables, page.next);
    if (page.next && !page.tables.length) return nextPage();
    const none = say("No game was found.", "No se encontró ninguna partida.");
    show(place, tableList(tables, none), page.next && button(MORE, nextPage, "button.quiet"));
  }

  function submit(filters) {
    history.replaceState(null, "", withQuery("#/", filters));
    return find(filters);
  }

  const games = Object.entries(GAMES).map(([name, game]) => [name, game.title]);
  const { name, game, day } = Object.fromEntries(query);
  find({ name, game, day }).then(() => query.size && place.scrollIntoView({ block: "nearest" }));
  return panel(
    "search",
    say("Past games", "Partidas jugadas"),
    form(
      "form.grid",
      submit,
      field(
        say("Name, or its start", "Nombre, o su inicio"),
        h("input", { name: "name", maxlength: 40, value: name }),
      ),
      field(
        say("Game", "Juego"),
        select({ name: "game" }, [["", say("Any", "Todos")], ...games], game),
      ),
      field(
        say("Day", "Día"),
        h("input", { name: "day", type: "date", max: "9999-12-31", value: day }),
      ),
      h("button", say("Search", "Buscar")),
    ),
    place,
  );
}
