// The list of saved games, or of the games in a record file.

import { go } from "./address.js";
import { addressOf } from "./analysis.js";
import * as api from "./api.js";
import { $, element } from "./dom.js";

const MOST_ROWS = 500;
const OWN_NAME = /^\d{8}-\d{6}-[0-9a-f]{8}$/;

const complain = (error) => ($("file-error").textContent = `Cannot open it: ${error.message}`);

function gameRow(title, detail, ...actions) {
  return element("li", {},
    element("div", {}, element("div", {}, title), element("div", { class: "quiet" }, detail)), actions);
}

/** `find` gives the address to go to, and `game` any game to put on the table there. */
function opener(title, find, game = () => undefined) {
  const onclick = async () => {
    try {
      const [parts, answer] = [await find(), await game()];
      $("games-dialog").close();
      go(parts, answer);
    } catch (error) {
      complain(error);
    }
  };
  return element("button", { onclick }, title);
}

async function listFile(file) {
  const { games } = await api.upload("records", file);
  const review = async (game) => {
    const { key } = await api.upload(`opened?game=${game}`, file);
    return { opened: key, file: file.name, game, of: games.length };
  };
  const rows = games.slice(0, MOST_ROWS).map((game, index) =>
    gameRow(`${index + 1}. ${game.names.join(" – ")}`, game.outcome,
      game.board && opener("Open", () => addressOf(game)),
      !game.board && !game.finished && opener("Resume", () => ({}), () => api.upload(`game/load?game=${index + 1}`, file)),
      !game.board && opener("Review", () => review(index + 1))));
  if (games.length > MOST_ROWS) {
    const number = element("input", { type: "number", min: 1, max: games.length, value: 1, "aria-label": "Game number" });
    rows.unshift(gameRow("Any game", `1 to ${games.length}`, number, opener("Review", () => review(number.value))));
  }
  $("game-list").replaceChildren(...rows);
}

function savedRow({ id, file, saved, names, outcome, finished, board, error }) {
  if (error) return gameRow(`${file} cannot be resumed`, error);
  if (!id.isWellFormed()) return gameRow(file, "Its name is in another encoding. Rename it, or open it as a record above.");
  const when = new Date(1000 * saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const save = (finished || board) && element("a", { class: "button", href: `/api/${api.recordPath(id)}` }, "Save");
  const action = board ? opener("Open", () => ({ board: id }))
    : finished ? opener("Review", () => ({ review: id }))
      : opener("Resume", () => ({}), () => api.post("game/resume", { id }));
  const detail = [!OWN_NAME.test(id) && file, when, outcome].filter(Boolean).join(" · ");
  return gameRow(board ? "Analysis board" : names.join(" – "), detail, action, save);
}

export async function showGames() {
  const { games, total, folder } = await api.get("games");
  $("game-list").replaceChildren(...games.map(savedRow));
  $("games-note").textContent =
    `${total > games.length ? `These are the last ${games.length} of ${total} games. All` : "Your games"} are kept in ${folder}`;
  $("file").value = $("file-error").textContent = "";
  $("file").onchange = () => {
    const [file] = $("file").files;
    $("file-error").textContent = "";
    if (file) listFile(file).catch(complain);
  };
  $("games-dialog").showModal();
}
