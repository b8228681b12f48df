import { checkedCount, checkedViewer, type Game, type Viewer } from "../game/game.js";
import type { Move } from "../game/items.js";
import { ENGLISH } from "../generated/english.js";
import { seesHand } from "./moves.js";
import { type Offer, offersOf, promptOf } from "./offers.js";
import { type Phrase, type Say, speaker } from "./phrases.js";
import { type Step, stepsOf } from "./steps.js";

/** What to call those who are not spoken to. */
export interface Names {
  opponent?: string;
  names?: [string, string];
}

/**
 * A game in words. It speaks to `player` as "you", or with no player of "Player 1" and "Player 2".
 * Of a dealt game, a player is told only what they have seen, and 0 only what both have seen.
 */
export class Words {
  readonly #player: Viewer | null;
  readonly #say: Say;

  constructor(player: Viewer | null = null, { opponent, names }: Names = {}) {
    this.#player = player === null ? null : checkedViewer(player);
    const { voices } = ENGLISH;
    const usual = (seat: number) =>
      player ? (opponent ?? voices.opponent) : voices.numbered.replace("{number}", `${seat}`);
    this.#say = speaker(
      [1, 2].map((it) => (it === player ? null : (names?.[it - 1] ?? usual(it)))),
    );
  }

  /** Every legal move, the common and the cheap ones first. Empty if the hand is unseen. */
  offers(game: Game): Offer[] {
    const seen = this.#seen(game);
    return this.#player !== 0 && seesHand(seen) ? offersOf(seen, seen.legalMoves(), this.#say) : [];
  }

  /** One move, also of a player whose hand is unseen. */
  offer(game: Game, move: Move): Offer {
    return offersOf(this.#seen(game), [move], this.#say)[0];
  }

  /** What the mover is asked, if there is one. */
  prompt(game: Game): Phrase | null {
    if (!game.mover) return null;
    if (this.#player === 0) return this.#say("prompt.waiting", { player: game.mover });
    return promptOf(this.#seen(game), game.mover, this.#say);
  }

  /** What has been played, from the step that holds item `since` on. */
  steps(game: Game, since = 0): Step[] {
    return stepsOf(this.#seen(game), checkedCount("since", since), this.#say);
  }

  #seen(game: Game): Game {
    return this.#player === 0 || (this.#player && game.isDealt) ? game.view(this.#player) : game;
  }
}
