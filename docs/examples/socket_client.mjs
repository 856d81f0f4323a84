// Play against a bot over the WebSocket, at random: node socket_client.mjs URL GAME [OPTIONS]
import { argv } from "node:process";

const [url, game, options = "{}"] = argv.slice(2);

async function post(address, body) {
  const answer = await fetch(address, { method: "POST", body: JSON.stringify(body) });
  if (!answer.ok) throw new Error((await answer.json()).detail);
  return answer.json();
}

const terms = { game, seats: 2, options: JSON.parse(options), bots: { 1: "basic" }, bot_delay: 0 };
const table = `${url}/v1/tables/${(await post(`${url}/v1/tables`, terms)).id}`;
const { token } = await post(`${table}/seats`, { name: "guest" });

const socket = new WebSocket(`${table.replace("http", "ws")}/socket`);
const send = (message) => socket.send(JSON.stringify(message));
socket.onopen = () => send({ type: "hello", token });
socket.onclose = socket.onerror = () => {
  throw new Error("The socket closed before the end.");
};
socket.onmessage = ({ data }) => {
  const { type, problem, view } = JSON.parse(data);
  // A 409 only means that the table has moved on, and an update says how.
  if (type === "refused" && problem.status !== 409) throw new Error(problem.detail);
  if (!view) return;
  if (["finished", "abandoned"].includes(view.status)) {
    console.log(`${table} is ${view.status}: winners [${view.winners}]`);
    socket.onclose = socket.onerror = null;
    socket.close();
  } else if (view.legal.length) {
    const sent = view.legal[Math.floor(Math.random() * view.legal.length)];
    send({ type: "command", id: String(view.seq), sent, turn: view.turn });
  }
};
