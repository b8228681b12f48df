import { LANGUAGES } from "../generated/carried.js";
import { READER } from "../generated/constants.js";
import { isLoaded, kernels } from "../host/loading.js";
import { changed, json, newBlock } from "../kernels/blocks.js";
import { asCount, asText, viewerOrAll } from "./checks.js";
import { blockOf, codeOf, type Game } from "./game.js";
import type * as T from "./types.js";

const listed = (cards: Iterable<string> | string) =>
  typeof cards === "string" ? cards : [...cards].join(" ");
const [ENGLISH, named] = [LANGUAGES.english, new Map(Object.entries(LANGUAGES))];
let english: Uint8Array | undefined;
let cardNames: Map<string, string> | undefined;

/**
 * A game in words. It speaks to `player` as "you", or with no player of "Player 1" and "Player 2".
 * Of a dealt game, a player is told only what they have seen, and 0 only what both have seen.
 */
export class Words {
  /** @internal It is made when first needed, so that a `Words` may come before `init`. */
  readonly reader: () => Uint8Array;

  constructor(player: T.Viewer | null = null, { opponent, names, language }: T.WordsOptions = {}) {
    const [viewer, seats] = [viewerOrAll(player), [opponent, names?.[0], names?.[1]]];
    const file = typeof language === "string" ? language : language && JSON.stringify(language);
    let reader: Uint8Array | undefined;
    this.reader = () => (reader ??= newReader(viewer, seats, file));
    if (isLoaded()) this.reader();
  }

  /** The legal moves, or those that use all the `picked` cards. Empty if the hand is unseen. */
  offers(game: Game, picked: Iterable<string> | string = []): T.Offer[] {
    return json(kernels().putOffers(this.reader(), blockOf(game), listed(picked)));
  }

  /** One move, also of a player whose hand is unseen. */
  offer(game: Game, move: T.Move): T.Offer {
    return json(kernels().putOffer(this.reader(), blockOf(game), codeOf(move)));
  }

  /** The title of a legal move's offer. */
  title(game: Game, move: T.Move): T.Phrase {
    return json(kernels().putTitle(this.reader(), blockOf(game), codeOf(move)));
  }

  /** Why these cards of the mover's hand are no move. Empty if they are one. */
  whyNot(game: Game, cards: Iterable<string> | string): T.Phrase[] {
    return json(kernels().putWhyNot(this.reader(), blockOf(game), listed(cards)));
  }

  /** What the mover is asked, if there is one. */
  prompt(game: Game): T.Phrase | null {
    return json(kernels().putPrompt(this.reader(), blockOf(game)));
  }

  /** What has been played, from the step that holds item `since` on. */
  steps(game: Game, since = 0): T.Step[] {
    const [block, first] = [blockOf(game), asCount(since, "since")];
    return json(kernels().putSteps(this.reader(), block, first, game.itemCount));
  }

  /** All that the last Joker did, if any of that lies beyond the first `known` steps. */
  balance(steps: readonly T.Step[], known = 0): T.Phrase[] {
    const notes = steps.slice(Math.max(known, 0)).map((step) => step.balance);
    return notes.filter((note) => note.length).at(-1) ?? [];
  }

  /** How a game or a record ended. */
  outcome({ result, end }: { result: T.Result | null; end?: string }): string {
    const ending = result ? `${result} ${end ?? ""}` : "";
    return json<T.Phrase>(kernels().putOutcome(this.reader(), ending)).text;
  }

  /** A card in this language. */
  cardText(card: string): string {
    return json(kernels().putWord(this.reader(), asText(card, "a card")));
  }
}

/** A card for people: "Tr" is "10♥". A heart stands for red, and a spade for black. */
export function cardText(card: string): string {
  cardNames ??= new Map(Object.entries(JSON.parse(ENGLISH).words));
  return cardNames.get(card) ?? card;
}

function newReader(viewer: number, names: (string | undefined)[], language?: string): Uint8Array {
  const adding = (reader: Uint8Array, file: string) =>
    changed(READER, reader, (it) => kernels().addLanguage(it, file));
  english ??= adding(newBlock(READER, ENGLISH.length), ENGLISH);
  let reader = language == null ? english : adding(english, named.get(language) ?? language);
  for (const [seat, name] of names.entries()) {
    if (name == null) continue;
    reader = changed(READER, reader, (it) => kernels().setName(it, seat, `${name}`));
  }
  return changed(READER, reader, (it) => kernels().setPlayer(it, viewer));
}
