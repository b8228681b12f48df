// The seed's hash before play, and the seed after it, checked here and not by the server.

import { $ } from "./dom.js";

// The first hash seen for each game: a server that changed it later would fail the check.
const sealed = new Map();
let wasUnderWay = null;

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function drawFairness({ id, commitment, seed, can_undo: underWay }) {
  if (!sealed.has(id)) sealed.set(id, commitment);
  if (underWay !== wasUnderWay) $("fairness").open = !underWay; // in full before and after play
  wasUnderWay = underWay;
  $("seal").textContent = `${sealed.get(id).slice(0, 12)}…`;
  $("commitment").textContent = sealed.get(id);
  $("seed").textContent = seed ?? "";
  if (seed === null) {
    $("seed-note").textContent =
      "The seed is shown when the game ends. Until then the engine is told only what its seat can see.";
    return;
  }
  const matches = (await sha256(seed)) === sealed.get(id);
  $("seed-note").textContent = matches
    ? "✓ Your browser has checked that this seed has that hash:"
    : "✗ This seed does not have that hash:";
}
