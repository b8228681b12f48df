// One decision of the player's: the cards picked, the moves offered, and why a pick is no move.

import { handCards, tokenCards } from "./board.js";
import { cardFace, cardName, placesOf, withChips } from "./cards.js";
import { explain, parkFocus, releaseFocus } from "./dock.js";
import { $, element, sentence } from "./dom.js";
import { badgeFor, bestLine, choose, hintNote, keyBadge, KEYS, offerButton } from "./offers.js";

export class Picker {
  #places = [];
  #hint = null;
  #whose;
  #doubted = null; // the move that is set beside the hint's best
  #pointed = null; // the move of a token or a pile that was clicked, which a second click plays
  #drawn = 0;

  /**
   * `play(move)` is called with the move chosen, and `why(cards)` asks the server for reasons.
   * `compare(move, better)`, if given, asks it why the hint prefers another move.
   * A `quiz` shows a move only once exactly its cards are picked.
   */
  constructor({ moves, hand, play, why, compare, side = "near", quiz = false }) {
    Object.assign(this, { moves, hand, play, why, compare, side, quiz });
    handCards(side).forEach((card, place) => {
      card.onclick = () => {
        this.toggle(place);
        releaseFocus();
      };
      if (place < 10) card.ariaKeyShortcuts = card.dataset.shortcut = (place + 1) % 10;
    });
    for (const token of tokenCards(side)) this.#arm(token);
    for (const [zone, move] of [["deck", "draw"], ["grave", "take"]]) {
      const pile = $(zone).querySelector(".pile");
      pile.disabled = !this.#allows(move);
      pile.onclick = () => (move === "draw" ? this.play(move) : this.#point(move));
    }
    this.#draw();
  }

  get hinted() {
    return this.#hint !== null;
  }

  /** The one move that uses exactly the picked cards, if there is just one. */
  get chosen() {
    const { exact } = this.#choose(this.moves, null);
    return exact.length === 1 ? exact[0] : null;
  }

  get #picked() {
    return this.#places.map((place) => this.hand[place]);
  }

  press(key, event) {
    const move = Object.keys(KEYS).find((name) => KEYS[name] === key);
    if (move && this.#allows(move)) this.play(move);
    else if (key === "ESCAPE") this.clear();
    else if (key === "ENTER") {
      if (this.chosen && !event.target.closest("button, a, summary")) this.play(this.chosen.move);
    } else if (/^\d$/.test(key)) {
      this.toggle((Number(key) + 9) % 10);
      // Of several moves with these cards the player has chosen none yet.
      const exact = $("offers").querySelectorAll(".exact");
      (exact.length === 1 ? exact[0] : $("prompt")).focus();
    }
  }

  toggle(place) {
    if (place >= this.hand.length) return;
    const others = this.#places.filter((picked) => picked !== place);
    this.#places = others.length < this.#places.length ? others : [...others, place];
    this.#doubted = this.#pointed = null;
    this.#draw();
  }

  clear() {
    this.pick([]);
  }

  /** With a hint on show, it says why `move` is not the best. */
  pick(cards, move = null) {
    this.#places = placesOf(cards, this.hand, this.#places);
    this.#doubted = move;
    this.#pointed = null;
    this.#draw();
  }

  /** `whose` winning chance the figures are: "your" or "the opponent's". */
  showHint(lines, whose = "your") {
    this.#hint = lines && new Map(lines.map((line) => [line.move, line]));
    this.#whose = whose;
    this.#draw();
  }

  /** Ends this decision, so that an explanation still on its way is dropped. */
  close() {
    this.#drawn += 1;
    this.play = () => {};
    for (const node of [...handCards(this.side), ...tokenCards(this.side), ...$("middle").querySelectorAll(".pile")]) node.onclick = null;
    $("hint").setAttribute("aria-pressed", false);
    for (const id of ["why", "hint-note", "left-out", "offers"]) $(id).replaceChildren();
  }

  #allows(move) {
    return this.moves.some((legal) => legal.move === move);
  }

  /** Such a move costs a token or an action, so its offer is shown before it is played. */
  #point(move) {
    if (move === this.#pointed) return this.play(move);
    this.#places = [];
    this.#pointed = this.#doubted = move;
    this.#draw();
    releaseFocus();
  }

  #choose(moves, hint) {
    const found = choose(moves, this.#picked, hint);
    return this.#pointed ? { ...found, exact: moves.filter(({ move }) => move === this.#pointed) } : found;
  }

  /** Makes a button of a token that can block or steal. */
  #arm(token) {
    const { card } = token.dataset;
    const move = [`block:${card[0]}`, card[0] === "J" && "steal"].find((each) => this.#allows(each));
    if (!move) return;
    const button = cardFace(card, "button");
    button.title = button.ariaLabel = `${move === "steal" ? "Steal" : "Block"} with the ${cardName(card)}`;
    button.dataset.plays = move;
    button.onclick = () => this.#point(move);
    token.replaceWith(button);
  }

  #preview(cards) {
    const places = placesOf(cards, this.hand, this.#places);
    for (const [place, card] of handCards(this.side).entries()) {
      card.classList.toggle("previewed", places.includes(place) && !this.#places.includes(place));
    }
  }

  #button(move, className) {
    const badge = badgeFor(move, this.#hint, this.#whose) ?? keyBadge(move === this.chosen && "Enter");
    return offerButton({ ...move, badge }, {
      class: className,
      "data-move": move.move,
      onclick: () => this.play(move.move),
      onpointerenter: () => this.#preview(move.cards),
      onfocus: () => this.#preview(move.cards),
      onpointerleave: () => this.#preview([]),
      onblur: () => this.#preview([]),
    });
  }

  #draw() {
    const picked = this.#picked;
    const moves = this.quiz ? this.moves.filter(({ cards }) => cards.length === picked.length) : this.moves;
    const { exact, others, leftOut } = this.#choose(moves, this.#hint);
    for (const [place, card] of handCards(this.side).entries()) card.setAttribute("aria-pressed", this.#places.includes(place));
    const doubts = this.#doubts(picked.length ? exact : moves.filter(({ cards }) => !cards.length));
    const doubted = doubts.find(({ move }) => move === this.#doubted) ?? (picked.length > 0 && doubts[0]);
    const best = this.hinted && this.moves.find(({ move }) => move === bestLine(this.#hint).move);
    const first = (doubted ? [doubted, best] : [...exact, best]).filter(Boolean);
    const buttons = [...new Set([...first, ...exact, ...others])].map((move) =>
      this.#button(move, exact.includes(move) ? "offer exact" : "offer"));
    if (doubted) buttons.splice(2, 0, this.#reasons(doubted, best));
    if (picked.length) {
      const back = { title: "Put the cards back", effect: this.quiz ? "" : "Shows all your moves again." };
      buttons.push(offerButton(back, { id: "put-back", onclick: () => this.clear() }));
    }
    $("left-out").textContent = this.#pointed ? "Press it again to play." : leftOut ? `Pick cards to see ${leftOut} more.` : "";
    $("offers").replaceChildren(...buttons);
    $("choices").scrollTop = 0;
    $("hint").setAttribute("aria-pressed", this.hinted);
    this.#drawHintNote(doubts.filter((move) => move !== doubted), picked.length > 0);
    explain([]);
    parkFocus();
    this.#drawn += 1;
    if (picked.length && !exact.length) this.#explain(picked, this.#drawn);
  }

  /** Those of the moves that the hint can tell from the best. */
  #doubts(moves) {
    return this.compare && this.hinted ? moves.filter(({ move }) => this.#hint.get(move).worse) : [];
  }

  #drawHintNote(doubts, isPicking) {
    if (!this.hinted) return $("hint-note").replaceChildren();
    const asks = doubts.map(({ move, cards, title }) =>
      element("button", { "data-doubt": move, onclick: () => this.pick(cards, move) }, "Why not: ", withChips(title)));
    const more = this.compare && !isPicking ? " Pick a move's cards to see why." : "";
    $("hint-note").replaceChildren(hintNote(this.#hint, this.#whose) + more, ...asks);
  }

  #reasons(doubted, best) {
    const line = (...children) => element("p", {}, ...children);
    const node = element("div", { id: "reasons", role: "status" }, line("Looking for the reason…"));
    this.compare(doubted.move, best.move).then(
      ({ reasons }) => node.replaceChildren(...reasons.map(({ text }) => line(withChips(text)))),
      (error) => node.replaceChildren(line(sentence(error.message))));
    return node;
  }

  async #explain(picked, drawn) {
    const { reasons } = await this.why(picked.join(",")).catch((error) => ({ reasons: [error.message] }));
    // A quiz lists no longer moves for a sentence to lead up to.
    if (drawn === this.#drawn) explain(reasons.map((text) => (this.quiz && text.endsWith(":") ? "Pick more cards." : text)));
  }
}
