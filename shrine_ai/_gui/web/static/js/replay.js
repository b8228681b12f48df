// Shows how one table became the next, by applying the events to it a few at a time.

import { RANKS } from "./cards.js";
import { $ } from "./dom.js";
import { FLIGHT_MS, isStill, pause } from "./motion.js";

const SLOW_MS = 650; // for what a player must not miss: a steal, a reshuffle, all of Balance
const HOLD_MS = 650; // how long an action lies on the table before a reply that plays itself
const PILES = { hand: "hands", shrine: "shrines", field: "fields" };

const order = (card) => (card === "?" ? 99 : 2 * RANKS.indexOf(card[0]) + (card[1] === "r"));

function pileOf(table, zone) {
  const [, name, seat] = zone.match(/^(\D+)(\d?)$/);
  return seat ? table[PILES[name]][seat - 1] : table[name];
}

function apply(table, { card, source, target }) {
  if (source === "deck") table.deck_size -= 1;
  else {
    const pile = pileOf(table, source);
    const place = pile.lastIndexOf(pile.includes(card) ? card : "?");
    if (place >= 0) pile.splice(place, 1);
  }
  if (target === "deck") table.deck_size += 1;
  else pileOf(table, target).push(card);
  if (/^(hand|table)/.test(target)) pileOf(table, target).sort((one, other) => order(one) - order(other));
}

/** Cards that go the same way one after another go together. */
function grouped(events) {
  const groups = [];
  for (const event of events) {
    const last = groups.at(-1)?.[0];
    if (last?.source === event.source && last.target === event.target) groups.at(-1).push(event);
    else groups.push([event]);
  }
  return groups;
}

const zoneNode = (zone) => $("felt").querySelector(`[data-zone="${zone}"]`);

function zoneName(zone) {
  const owner = zoneNode(zone).closest("#near") ? "your" : "their";
  return /\d$/.test(zone) ? `${owner} ${zone.slice(0, -1)}` : `the ${zone.replace("grave", "graveyard")}`;
}

/** Lights up and names one change that the Joker makes. */
function pointOut([{ source, target }, ...more]) {
  for (const zone of [source, target]) zoneNode(zone).classList.add("changing");
  const cards = more.length ? `${more.length + 1} cards go` : "a card goes";
  $("prompt").textContent = target === "aside" ? "The Joker! One side must now match the other."
    : source === target ? `Balance: a card turns up on ${zoneName(target)}.`
      : `Balance: ${cards} from ${zoneName(source)} to ${zoneName(target)}.`;
}

const isRare = ({ source, target }) =>
  target === "deck" || /^(field|shrine)/.test(source) || (source.startsWith("hand") && target.startsWith("hand"));

/**
 * Calls `draw(table, lines of the log so far, events, ms)` for each movement, while `wanted()`.
 * Each entry of `log` names the item with which it starts.
 */
export async function replay(start, events, log, draw, wanted) {
  if (isStill()) return;
  const table = { ...structuredClone(start), aside: [] };
  const groups = grouped(events);
  for (const [index, group] of groups.entries()) {
    if (!wanted()) return;
    const [{ item, source, target }] = group;
    for (const event of group) apply(table, event);
    const ms = table.aside.length || isRare(group[0]) ? SLOW_MS : FLIGHT_MS;
    if (source.startsWith("field")) table.triads[source.at(-1) - 1] &&= group.every(({ card }) => card[0] === "A");
    draw(table, log.filter((entry) => entry.item <= item), group, ms);
    if (table.aside.length) pointOut(group);
    const next = groups[index + 1]?.[0];
    const waits = target === "aside" || (table.table.length && next && next.item > item);
    // The last card may land while the player already looks at the moves.
    await pause(ms * (next ? 1 : 0.7) + (waits ? HOLD_MS : 0));
    if (source === "grave" && target === "deck" && next?.source !== "aside" && !table.grave.length) table.aside = [];
  }
}
