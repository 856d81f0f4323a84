// Plays Truco against a bot, through the types in tapete.d.ts: node play.mjs URL

import createClient from "openapi-fetch";
import type { components, paths } from "./tapete.js";

declare const process: { argv: string[] };
type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const { id } = ok(
  await api.POST("/v1/tables", {
    body: { game: "truco", seats: 2, options: { target: 3 }, bots: { 1: "basic" } },
  }),
);
const path = { id };
const { token } = ok(
  await api.POST("/v1/tables/{id}/seats", { params: { path }, body: { name: "Ana" } }),
);
const headers = { Authorization: `Bearer ${token}` };
const look = async (query = {}) =>
  ok(await api.GET("/v1/tables/{id}", { params: { path, query }, headers }));

let view = await look();
while (view.status === "playing") {
  if (view.legal.length === 0) {
    view = await look({ after: view.seq, wait: 5 });
    continue;
  }
  const params = { path, query: { turn: view.turn } };
  view = ok(await api.POST("/v1/tables/{id}/actions", { params, headers, body: view.legal[0] }));
}
if (view.game !== "truco" || view.options.ranking !== "house") throw new Error("Another game");

const { events } = ok(await api.GET("/v1/tables/{id}/events", { params: { path } }));
const cards: string[] = events.flatMap((each) => (each.type === "card_played" ? each.data.card : []));
console.log(`${view.status} after ${cards.length} cards: ${events.at(-1)?.sentence}`);

// Never called: the compiler alone checks these.
export function mistakes(hands: string[]) {
  const terms = { game: "truco", seats: 2 } as const;
  api.POST("/v1/tables", { body: { ...terms, options: { bets: "traditional" } } });
  // @ts-expect-error: no such bets
  api.POST("/v1/tables", { body: { ...terms, options: { bets: "wild" } } });
  // @ts-expect-error: a target is a number
  api.POST("/v1/tables", { body: { ...terms, options: { target: "9" } } });
  // @ts-expect-error: only La Escoba can do without a target
  api.POST("/v1/tables", { body: { ...terms, options: { target: null } } });
  // @ts-expect-error: no such option. openapi-fetch alone lets an unknown key by.
  ({ ...terms, options: { colour: "red" } }) satisfies Schemas["NewTable"];

  api.POST("/v1/referee", { body: { game: "brisca", hands, options: { deck: 48 } } });
  // @ts-expect-error: no such deck
  api.POST("/v1/referee", { body: { game: "brisca", hands, options: { deck: 41 } } });

  // @ts-expect-error: a call says which
  api.POST("/v1/tables/{id}/actions", { params: { path }, body: { type: "call" } });
}
