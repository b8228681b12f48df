// One decision of the player's: the cards picked, the moves offered, and why a pick is no move.

import * as api from "./api.js";
import { handCards } from "./board.js";
import { placesOf, withChips } from "./cards.js";
import { $, element } from "./dom.js";
import { badgeFor, choose, offerButton } from "./offers.js";

export class Picker {
  #places = [];
  #hint = null;
  #drawn = 0;

  /** `play(move, event)` is called with the move chosen. */
  constructor(game, play) {
    this.game = game;
    this.hand = game.table.hands[game.seat - 1];
    this.play = play;
    handCards("near").forEach((card, place) => (card.onclick = () => this.toggle(place)));
    for (const [zone, move] of [["deck", "draw"], ["grave", "take"]]) {
      const pile = $(zone).querySelector(".pile");
      pile.disabled = !this.allows(move);
      pile.onclick = (event) => play(move, event);
    }
    this.#draw();
  }

  get hinted() {
    return this.#hint !== null;
  }

  allows(move) {
    return this.game.moves.some((legal) => legal.move === move);
  }

  toggle(place) {
    if (place >= this.hand.length) return;
    const others = this.#places.filter((picked) => picked !== place);
    this.#places = others.length < this.#places.length ? others : [...others, place];
    this.#draw();
  }

  clear() {
    this.#places = [];
    this.#draw();
  }

  showHint(lines) {
    this.#hint = lines && new Map(lines.map((line) => [line.move, line]));
    this.clear();
  }

  /** Ends this decision, so that an explanation still on its way is dropped. */
  close() {
    this.#drawn += 1;
    $("hint").setAttribute("aria-pressed", false);
    $("why").replaceChildren();
  }

  #preview(cards) {
    const places = placesOf(cards, this.hand, this.#places);
    handCards("near").forEach((card, place) =>
      card.classList.toggle("previewed", places.includes(place) && !this.#places.includes(place)));
  }

  #button(move, className) {
    return offerButton({ ...move, badge: badgeFor(move, this.#hint) }, {
      class: className,
      "data-move": move.move,
      onclick: (event) => this.play(move.move, event),
      onpointerenter: () => this.#preview(move.cards),
      onfocus: () => this.#preview(move.cards),
      onpointerleave: () => this.#preview([]),
      onblur: () => this.#preview([]),
    });
  }

  #draw() {
    const picked = this.#places.map((place) => this.hand[place]);
    const { exact, others, leftOut } = choose(this.game.moves, picked, this.#hint);
    handCards("near").forEach((card, place) => card.setAttribute("aria-pressed", this.#places.includes(place)));
    const buttons = [
      ...exact.map((move) => this.#button(move, "offer exact")),
      ...others.map((move) => this.#button(move, "offer")),
    ];
    if (picked.length) {
      const back = { title: "Put the cards back", effect: "Shows all your moves again." };
      buttons.push(offerButton(back, { id: "put-back", onclick: () => this.clear() }));
    }
    if (leftOut) buttons.push(element("p", { class: "quiet" }, `Pick cards to see ${leftOut} more.`));
    $("offers").replaceChildren(...buttons);
    $("choices").scrollTop = 0;
    $("hint").setAttribute("aria-pressed", this.hinted);
    $("why").replaceChildren();
    this.#drawn += 1;
    if (picked.length && !exact.length) this.#explain(picked, this.#drawn);
  }

  async #explain(picked, drawn) {
    const query = { revision: this.game.revision, cards: picked.join(",") };
    const { reasons } = await api.get("game/why", query).catch((error) => ({ reasons: [error.message] }));
    if (drawn === this.#drawn) {
      $("why").replaceChildren(...reasons.map((reason) => element("li", {}, withChips(reason))));
    }
  }
}
