// Cards glide from where they were to where they are. A player who asks for reduced motion gets none.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE = { duration: 280, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, still.matches ? 0 : ms));

function survey(root) {
  return [...root.querySelectorAll(".card")].map((node) => ({
    node,
    card: node.dataset.card,
    zone: node.closest("[data-zone]").dataset.zone,
    box: node.getBoundingClientRect(),
  }));
}

// Cards have no identity, so each is paired with the likeliest one of the picture before.
const LIKENESS = [
  (now, old) => now.zone === old.zone && now.card === old.card,
  (now, old) => now.card === old.card,
  (now, old) => old.card === "?" && now.zone === old.zone,
  (now, old) => old.card === "?" && old.zone.startsWith("hand"),
];

/** Calls `redraw`, and moves each card under `root` from its old place to its new one. */
export function glide(root, redraw) {
  if (still.matches) return redraw();
  const before = new Set(survey(root));
  const deck = [...before].find((old) => old.zone === "deck");
  redraw();
  const after = survey(root);
  for (const alike of LIKENESS) {
    for (const now of after.filter((card) => !card.origin)) {
      now.origin = [...before].find((old) => alike(now, old));
      before.delete(now.origin);
    }
  }
  for (const { node, zone, box, origin } of after) {
    const from = (origin ?? (zone === "grave" ? null : deck))?.box;
    if (!from || !box.width || (from.x === box.x && from.y === box.y)) continue;
    const start = `translate(${from.x - box.x}px, ${from.y - box.y}px) scale(${from.width / box.width})`;
    const layer = { transformOrigin: "0 0", zIndex: origin?.zone === zone ? "auto" : 5 };
    node.animate([{ ...layer, transform: start }, { ...layer, transform: "none" }], GLIDE);
  }
}
