// The seed's hash before play, and the seed after it, checked here and not by the server.

import { $ } from "./dom.js";
import { sha256 } from "./sha256.js";

// The first hash seen for each game: a server that changed it later would fail the check.
const sealed = new Map();

export function drawFairness({ id, commitment, seed }) {
  if (!sealed.has(id)) sealed.set(id, commitment);
  $("seal").textContent = `${sealed.get(id).slice(0, 12)}…`;
  $("commitment").textContent = sealed.get(id);
  $("seed").textContent = seed ?? "";
  $("seal-command").textContent = `printf %s ${seed ?? "SEED"} | sha256sum`;
  if (seed === null) {
    $("seed-note").textContent =
      "The seed is shown when the game ends, and your browser then checks it.";
    return;
  }
  const matches = sha256(seed) === sealed.get(id);
  $("seal").textContent += matches ? " ✓" : " ✗";
  $("seed-note").textContent = matches
    ? "✓ Your browser has checked that this seed has that fingerprint:"
    : "✗ This seed does not have that fingerprint:";
}
