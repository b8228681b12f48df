// The near player's winning chance through a game, by each player's own knowledge.

import { $, points, shape } from "./dom.js";
import { isOwnGoodMove } from "./overview.js";

const PAD = 7;
const SNAP = 8; // pixels within which a press means a mark

/** Draws the graph, and returns a function that puts the cursor on a move. */
export function drawGraph(moves, near, goTo) {
  const graph = $("graph");
  const { width, height } = graph.getBoundingClientRect();
  const x = (index) => PAD + ((width - 2 * PAD) * index) / Math.max(moves.length, 1);
  const y = (chance, player = near) => PAD + (height - 2 * PAD) * (player === near ? 1 - chance : chance);
  const pointsOf = (seat) => moves.flatMap(({ player, before, winrate }, index) =>
    (player === seat ? [before, winrate].map((chance) => [x(index), y(chance, seat)]) : []));
  const own = pointsOf(near);
  const floor = own.length ? [[own.at(-1)[0], y(0.5)], [own[0][0], y(0.5)]] : [];
  const marked = [...moves.keys()].filter((index) => moves[index].mistake || isOwnGoodMove(moves[index], near));
  const marks = marked.map((index) => {
    const { player, winrate, mistake, made_by: maker, turn } = moves[index];
    if (!mistake) {
      return shape("path", { class: "good", d: `M${x(index)} ${y(winrate) - 5}l5 9h-10z` }, shape("title", {}, `Turn ${turn}: the only good move`));
    }
    const kind = player === near && maker === "player" ? "mark" : "mark theirs";
    const radius = (2 + 11 * Math.sqrt(mistake.loss)) * Math.min(1, height / 80); // its area is its cost
    return shape("circle", { class: kind, cx: x(index), cy: y(winrate, player), r: radius },
      shape("title", {}, `Turn ${turn}: Player ${player} lost ${points(mistake.loss)} points`));
  });
  const upright = (name, index) => shape("line", { class: name, x1: x(index), x2: x(index), y1: 0, y2: height });
  const cursor = upright("cursor", 0);
  graph.replaceChildren(
    shape("line", { class: "even", x1: 0, x2: width, y1: y(0.5), y2: y(0.5) }),
    shape("text", { x: 5, y: 13 }, "100%"),
    shape("text", { x: 5, y: height - 5 }, "0%"),
    ...moves.flatMap((move, index) => (move.take_over ? [upright("take-over", index)] : [])),
    shape("polygon", { class: "area", points: [...own, ...floor].join(" ") }),
    shape("polyline", { class: "other", points: pointsOf(3 - near).join(" ") }),
    shape("polyline", { class: "own", points: own.join(" ") }),
    cursor, ...marks);
  graph.onpointerdown = graph.onpointermove = (event) => {
    if (!event.buttons) return;
    const offset = event.clientX - graph.getBoundingClientRect().x;
    const distance = (index) => Math.abs(x(index) - offset);
    const [mark] = marked.filter((index) => distance(index) <= SNAP).sort((one, other) => distance(one) - distance(other));
    goTo(event.type === "pointerdown" && mark !== undefined ? mark : Math.round(((offset - PAD) / (width - 2 * PAD)) * moves.length));
  };
  return (index) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(index));
  };
}
