// A set-up's piles as the player names them, and as a position does.

export const ZONES = {
  theirShrine: { title: "Their shrine", kind: "shrine", own: false },
  ownShrine: { title: "Your shrine", kind: "shrine", own: true },
  ownHand: { title: "Your hand", kind: "hand", own: true },
  theirHand: { title: "Their hand", kind: "hand", own: false },
  ownField: { title: "Your tokens", kind: "field", own: true },
  theirField: { title: "Their tokens", kind: "field", own: false },
  grave: { title: "Graveyard" },
};

const unseen = (count) => Array(count).fill("?");
const ownerOf = ({ own }, seat) => (own ? seat : 3 - seat);
const fieldName = (zone, seat) => (zone.kind ? zone.kind + ownerOf(zone, seat) : "grave");

export const emptyZones = () =>
  ({ theirShrine: unseen(4), ownShrine: unseen(4), ownHand: [], theirHand: unseen(5), ownField: [], theirField: [], grave: [] });

export const zonesOf = (table, seat) => Object.fromEntries(Object.entries(ZONES).map(([name, zone]) =>
  [name, [...(zone.kind ? table[`${zone.kind}s`][ownerOf(zone, seat) - 1] : table.grave)]]));

export function fieldsOf(zones, seat, turn) {
  const bare = ["theirShrine", "ownShrine"].find((name) => (zones[name].at(-1) ?? "?") === "?");
  if (bare) throw new Error(`${ZONES[bare].title} needs its face-up top card`);
  const piles = Object.entries(ZONES).map(([name, zone]) => `${fieldName(zone, seat)} ${zones[name].join(",") || "-"}`);
  return `${piles.join(" ")} turn ${turn}`;
}

export const inPlainWords = (text, seat) => text.replace(/\b(hand|shrine|field)[12]\b/g, (name) =>
  Object.values(ZONES).find((zone) => fieldName(zone, seat) === name).title.toLowerCase());

/** A pile's cards, with unseen neighbours as one. `place` is that of the last. */
export function runsOf(pile) {
  const runs = [];
  pile.forEach((card, place) => {
    const count = card === "?" && pile[place - 1] === "?" ? runs.pop().count + 1 : 1;
    runs.push({ card, place, count });
  });
  return runs;
}
