// The near player's winning chance through a game, by each player's own knowledge.

import { $, shape } from "./dom.js";

const PAD = 7;

/** Draws the graph, and returns a function that puts the cursor on a move. */
export function drawGraph(moves, near, goTo) {
  const graph = $("graph");
  const { width, height } = graph.getBoundingClientRect();
  const x = (index) => PAD + ((width - 2 * PAD) * index) / Math.max(moves.length, 1);
  const y = (chance) => PAD + (height - 2 * PAD) * (1 - chance);
  const nearChance = (move) => (move.player === near ? move.winrate : 1 - move.winrate);
  const pointsOf = (player) =>
    moves.flatMap((move, index) => (move.player === player ? [[x(index), y(nearChance(move))]] : []));
  const own = pointsOf(near);
  const floor = own.length ? [[own.at(-1)[0], y(0.5)], [own[0][0], y(0.5)]] : [];
  const marks = moves.flatMap((move, index) => {
    if (!move.mistake) return [];
    const tip = move.player === near ? 9 : -9;
    return [shape("path", { class: "mark", d: `M${x(index) - 5} ${y(nearChance(move)) - tip / 2}h10l-5 ${tip}z` })];
  });
  const cursor = shape("line", { class: "cursor", y1: 0, y2: height });
  graph.replaceChildren(
    shape("line", { class: "even", x1: 0, x2: width, y1: y(0.5), y2: y(0.5) }),
    shape("text", { x: 5, y: 13 }, "100%"),
    shape("text", { x: 5, y: height - 5 }, "0%"),
    shape("polygon", { class: "area", points: [...own, ...floor].join(" ") }),
    shape("polyline", { class: "other", points: pointsOf(3 - near).join(" ") }),
    shape("polyline", { class: "own", points: own.join(" ") }),
    cursor, ...marks);
  graph.onpointerdown = graph.onpointermove = (event) => {
    const offset = event.clientX - graph.getBoundingClientRect().x - PAD;
    if (event.buttons) goTo(Math.round((offset / (width - 2 * PAD)) * moves.length));
  };
  return (index) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, x(index)));
}
