// Each tab keeps its own game, also through a reload. A new tab takes the one that was opened last.

import * as api from "./api.js";

const KEY = "shrine-game";

export let ownId = null;

try {
  ownId = sessionStorage.getItem(KEY);
} catch {
  // Storage may be blocked, and then the tab keeps its game as long as the page.
}

export function keepGame(id) {
  ownId = id;
  try {
    sessionStorage.setItem(KEY, id);
  } catch {
    // As above.
  }
}

export async function ownGame() {
  try {
    return await api.get("game", ownId ? { id: ownId } : {});
  } catch (error) {
    if (!["not_found", "bad_record"].includes(error.code)) throw error;
    return api.get("game"); // its file has gone
  }
}
