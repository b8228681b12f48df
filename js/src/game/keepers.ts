/** Who keeps a game's cards. A keeper never changes, so copies of a game can share one. */

import { shake256 } from "@noble/hashes/sha3.js";
import { kernels } from "../core/adopted.js";
import { ShrineError } from "../errors.js";
import {
  DEAL_DOMAIN,
  FIRST_WORDS,
  MOST_ITEMS_A_MOVE,
  NEEDS_WORDS,
  REASONS,
  type Rules,
  VERDICTS,
} from "../generated/constants.js";
import { Deal, Knowledge, type State } from "../generated/records.js";
import { lookUp } from "../text.js";
import { type Fields, fieldsOf, layOut } from "./fields.js";
import { setCoreRules } from "./rules.js";
import { snapshot } from "./table.js";

export type Keeper = Dealer | Follower;

interface Played<T> {
  /** Stands after the items that were played, which are all those before a refused one. */
  keeper: T;
  played: number;
  reason: string | undefined;
}

const NO_ITEMS = new BigInt64Array();

/** Follows a told game from the outside, refusing what its view rules out. */
export class Follower {
  readonly state: State;

  private constructor(
    readonly fields: Fields,
    readonly rules: Readonly<Rules>,
    readonly knowledge: Knowledge,
    readonly history: BigInt64Array,
  ) {
    this.state = knowledge.view;
  }

  static start(fields: Fields, rules: Readonly<Rules>): Follower {
    const knowledge = Knowledge.zeroed();
    layOut(knowledge.view, fields, rules);
    kernels.startKnowing(knowledge);
    return new Follower(fields, rules, knowledge, NO_ITEMS);
  }

  play(items: BigInt64Array): Played<Follower> {
    const [knowledge, marked] = [this.knowledge.clone(), items.slice()];
    const answer = Number(kernels.follow(knowledge, marked));
    const played = Math.floor(answer / VERDICTS);
    const history = joined(this.history, marked.subarray(0, played));
    const keeper = new Follower(this.fields, this.rules, knowledge, history);
    return { keeper, played, reason: lookUp(REASONS, answer % VERDICTS) };
  }

  takeBack(): Follower {
    return Follower.start(this.fields, this.rules).play(this.history.subarray(0, -1)).keeper;
  }
}

/** Knows every card, and resolves chance as soon as it is due, as protocol/DEALING.md lays down. */
export class Dealer {
  readonly state: State;

  private constructor(
    readonly fields: Fields,
    readonly rules: Readonly<Rules>,
    private readonly seed: bigint,
    private readonly words: BigInt64Array,
    private readonly deal: Deal,
    readonly history: BigInt64Array,
  ) {
    this.state = deal.world;
  }

  static start(given: bigint | number, rules: Readonly<Rules>): Dealer {
    const seed = typeof given === "bigint" || Number.isSafeInteger(given) ? BigInt(given) : -1n;
    if (seed !== BigInt.asUintN(128, seed)) {
      const message = "a seed is a whole number from 0 to 2^128 - 1, and a bigint from 2^53 on";
      throw new ShrineError("bad_position", message);
    }
    const [deal, words] = [Deal.zeroed(), hash(seed, FIRST_WORDS)];
    setCoreRules(deal.world.rules, rules);
    kernels.openDeal(deal, words);
    return new Dealer(fieldsOf(snapshot(deal.world)), rules, seed, words, deal, NO_ITEMS);
  }

  play(items: BigInt64Array): Played<Dealer> {
    const [deal, news] = [this.deal.clone(), new BigInt64Array(MOST_ITEMS_A_MOVE * items.length)];
    let [words, played, written] = [this.words, 0, 0];
    for (;;) {
      const status = kernels.playDealt(deal, words, items.subarray(played), news.subarray(written));
      played += Number(deal.played);
      written += Number(deal.written);
      if (Number(status) !== NEEDS_WORDS) break;
      words = hash(this.seed, 4 * words.length);
    }
    const history = joined(this.history, news.subarray(0, written));
    const keeper = new Dealer(this.fields, this.rules, this.seed, words, deal, history);
    const isOutcome = played < items.length && kernels.isChance(items[played]);
    return {
      keeper,
      played,
      reason: isOutcome ? "a dealt game resolves chance itself" : undefined,
    };
  }

  /** A move goes with its chance. */
  takeBack(): Dealer {
    const moves = this.history.filter((item) => !kernels.isChance(item));
    return Dealer.start(this.seed, this.rules).play(moves.subarray(0, -1)).keeper;
  }
}

function hash(seed: bigint, count: number): BigInt64Array {
  const seedBytes = Array.from({ length: 16 }, (_, at) => (seed >> BigInt(120 - 8 * at)) & 255n);
  const input = Uint8Array.of(...new TextEncoder().encode(DEAL_DOMAIN), ...seedBytes.map(Number));
  const stream = new DataView(shake256(input, { dkLen: 4 * count }).buffer);
  return new BigInt64Array(count).map((_, word) => BigInt(stream.getUint32(4 * word)));
}

function joined(first: BigInt64Array, second: BigInt64Array): BigInt64Array {
  const both = new BigInt64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
