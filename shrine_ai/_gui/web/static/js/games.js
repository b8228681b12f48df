// The list of saved games, of the deleted ones, or of the games in a record file.

import { go } from "./address.js";
import { addressOf } from "./analysis.js";
import * as api from "./api.js";
import { $, element, sentence } from "./dom.js";
import { ownId } from "./own_game.js";

const MOST_ROWS = 500;
const LONGEST_NAME = 80;
const OWN_FILE_NAME = /^\d{8}-\d{6}-[0-9a-f]{8}$/;

function complain(error) {
  $("file-error").textContent = sentence(error.message);
  $("file-error").scrollIntoView({ block: "nearest" });
}

const button = (title, action, attributes = {}) =>
  element("button", { ...attributes, onclick: async (event) => action(event.target.closest("li")).catch(complain) }, title);

function gameRow(title, detail, ...actions) {
  return element("li", {},
    element("div", {}, element("div", {}, title), element("div", { class: "quiet" }, detail)),
    element("span", { class: "buttons" }, actions));
}

/** `find` gives the address to go to, and `game` any game to put on the table there. */
const opener = (title, find, game = () => undefined) =>
  button(title, async () => {
    const [parts, answer] = [await find(), await game()];
    $("games-dialog").close();
    go(parts, answer);
  }, { class: "open" });

function drawList(rows, note, ...buttons) {
  $("file-error").textContent = "";
  $("game-list").replaceChildren(...rows);
  $("games-note").textContent = note;
  $("games-more").replaceChildren(...buttons.filter(Boolean));
}

function replaceRow(row, next) {
  row.replaceWith(next);
  next.querySelector("input, button").focus();
}

/** Lists a file of the player's, or with `id` one in the folder of games. */
async function listFile(name, file, id) {
  const send = (path, query) => api.upload(`${path}?${new URLSearchParams({ ...query, ...(id && { id }) })}`, file);
  const { games, more, warning } = await send("records");
  const review = async (game) => ({ opened: (await send("opened", { game })).key, file: name, game });
  const rows = games.slice(0, MOST_ROWS).map((each) =>
    gameRow(`${each.game}. ${[each.name, each.names.join(" – ")].filter(Boolean).join(" · ")}`, each.outcome,
      each.board && opener("Open", () => addressOf(each)),
      file && each.seat && !each.finished && opener("Resume", () => ({}), () => send("game/load", { game: each.game })),
      !each.board && (file || each.finished) && opener("Review", () => review(each.game))));
  if (more || games.length > MOST_ROWS) {
    const number = element("input", { type: "number", min: 1, value: games[0].game, "aria-label": "Game number" });
    rows.unshift(gameRow("Any game", `The file holds ${games.length}${more ? " or more" : ""}.`, number, opener("Review", () => review(number.value))));
  }
  drawList(rows, `The games in ${name}. ${warning ?? ""}`, button("‹ Your games", listSaved));
}

const pathOf = (shelf, id, action) => `${shelf}/${encodeURIComponent(id)}/${action}`;

function titleOf({ name, file, error, several, board, names, seat }) {
  if (error || several) return file;
  return name || (board ? "Analysis board" : seat ? `Against ${names[2 - seat]}` : names.join(" – "));
}

function detailOf({ id, file, saved, name, names, seat, outcome, turn, several, board, error }) {
  if (error) return sentence(error).replace(/^./, error[0]); // it may begin with the file's name
  const when = new Date(1000 * saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const parts = several ? ["Several games", names.join(" – ")]
    : [outcome.replace(/\.$/, ""), turn && `turn ${turn}`, name && (board ? "Analysis board" : seat && names[2 - seat]), !OWN_FILE_NAME.test(id) && file];
  return [...parts, when].filter(Boolean).join(" · ");
}

function redrawIfOnTable({ id }) {
  if (id === ownId && document.body.dataset.mode === "play") go({});
}

function nameRow(game) {
  const field = element("input", { type: "text", value: game.name, maxlength: LONGEST_NAME, "aria-label": "The game's name" });
  const keep = button("Keep", async (row) => {
    replaceRow(row, savedRow(await api.post(pathOf("games", game.id, "name"), { name: field.value })));
    redrawIfOnTable(game);
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    keep.click();
  });
  return gameRow(field, detailOf(game), keep, button("Cancel", async (row) => replaceRow(row, savedRow(game))));
}

/** `game.id` is its id among the deleted games. */
function deletedRow(game) {
  const restore = async (row) => {
    const { id } = await api.post(pathOf("deleted", game.id, "restore"), {});
    replaceRow(row, savedRow({ ...game, id }));
  };
  return gameRow(element("s", {}, titleOf(game)), `Deleted · ${detailOf(game)}`, button("Bring back", restore));
}

async function remove(game, row) {
  const { id } = await api.post(pathOf("games", game.id, "delete"), {});
  redrawIfOnTable(game);
  replaceRow(row, deletedRow({ ...game, id }));
}

function savedRow(game) {
  const { id, file, finished, several, board, seat, error } = game;
  if (!id.isWellFormed()) return gameRow(file, "Its name is in another encoding. Rename it, or open it as a record above.");
  const isOne = !error && !several;
  const open = several ? button("Open", () => listFile(file, null, id), { class: "open" })
    : board ? opener("Open", () => ({ board: id }))
      : finished ? opener("Review", () => ({ review: id }))
        : seat && opener("Resume", () => ({}), () => api.post("game/resume", { id }));
  return gameRow([titleOf(game), id === ownId && " ", id === ownId && element("span", { class: "ending" }, "On the table")], detailOf(game),
    open,
    isOne && (finished || board) && button("Save", () => api.download(id, game.name)),
    isOne && button("Name", async (row) => replaceRow(row, nameRow(game))),
    button("Delete", (row) => remove(game, row)));
}

async function listDeleted() {
  const { games, folder } = await api.get("deleted");
  drawList(games.map(deletedRow), `Deleted games stay in ${folder} until you empty it.`, button("‹ Your games", listSaved));
}

async function listSaved() {
  const { games, total, folder, deleted } = await api.get("games");
  const which = !total ? "A game is listed from your first move. All" : total > games.length ? `These are the last ${games.length} of ${total} games. All` : "Your games";
  drawList(games.map(savedRow), `${which} are kept in ${folder}`, deleted > 0 && button(`Deleted games (${deleted})`, listDeleted));
}

export async function showGames() {
  await listSaved();
  $("file").value = "";
  $("file").onchange = () => {
    const [file] = $("file").files;
    if (file) listFile(file.name, file).catch(complain);
  };
  $("games-dialog").showModal();
}
