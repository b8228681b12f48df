// Cards fly as the events say. A player who asks for reduced motion gets none.

import { cardFace } from "./cards.js";
import { atSpeed } from "./settings.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const MOST_IN_FLIGHT = 12; // a reshuffle moves dozens, which a few stand for
export const FLIGHT_MS = 300;

export const isStill = () => still.matches;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, still.matches ? 0 : atSpeed(ms)));

function survey(root) {
  return [...root.querySelectorAll("[data-zone] .card")].map((node) => ({
    node,
    card: node.dataset.card,
    zone: node.closest("[data-zone]").dataset.zone,
    box: node.getBoundingClientRect(),
  }));
}

function takeOut(cards, zone, card) {
  const place = cards.findLastIndex((each) => each.zone === zone && each.card === card);
  return place < 0 || zone === "deck" ? undefined : cards.splice(place, 1)[0];
}

const pileBox = (root, zone) => {
  const pile = root.querySelector(`[data-zone="${zone}"]`);
  return (pile.lastElementChild ?? pile).getBoundingClientRect();
};

function fly(node, from, to, timing, zIndex) {
  if (!from.width || !to.width || (from.x === to.x && from.y === to.y)) return null;
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const layer = { transformOrigin: "0 0", zIndex };
  return node.animate([{ ...layer, transform: start }, { ...layer, transform: "none" }], timing);
}

/** For a card that vanishes into a pile. */
function flyGhost(card, from, to, timing) {
  const ghost = cardFace(card);
  ghost.classList.add("ghost");
  ghost.ariaHidden = true;
  ghost.style.setProperty("--card", `${to.width}px`);
  Object.assign(ghost.style, { left: `${to.x}px`, top: `${to.y}px` });
  document.body.append(ghost);
  const flight = fly(ghost, from, to, timing, 6);
  if (flight) flight.onfinish = flight.oncancel = () => ghost.remove();
  else ghost.remove();
}

/** Calls `redraw`, flies the cards of `events` to their new zones, and lets the others make room. */
export function glide(root, redraw, events = [], ms = FLIGHT_MS) {
  if (still.matches) return redraw();
  const before = survey(root);
  const flights = events.slice(0, MOST_IN_FLIGHT).map((event) => {
    const old = takeOut(before, event.source, event.card) ?? takeOut(before, event.source, "?");
    return { ...event, from: old?.box ?? pileBox(root, event.source) };
  });
  redraw();
  root.classList.toggle("moving", events.length > 0);
  const after = survey(root);
  const duration = atSpeed(ms) * (flights.length > 1 ? 0.7 : 1);
  flights.forEach(({ card, source, target, from }, index) => {
    const delay = ((atSpeed(ms) - duration) * index) / Math.max(1, flights.length - 1);
    const timing = { duration, delay, easing: EASING, fill: "backwards" };
    const now = takeOut(after, target, card);
    if (!now) flyGhost(card, from, pileBox(root, target), timing);
    else if (source === target) now.node.animate({ transform: ["rotateY(90deg)", "none"] }, timing);
    else fly(now.node, from, now.box, timing, 5);
  });
  for (const { node, zone, card, box } of after.reverse()) {
    const old = takeOut(before, zone, card);
    if (old) fly(node, old.box, box, { duration, easing: EASING }, "auto");
  }
}
