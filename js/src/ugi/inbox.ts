/** The order of commands. Most wait their turn; `stop`, `quit` and `isready` reach a search. */

import { messageOf } from "../errors.js";
import { MAX_LINE_BYTES } from "../generated/constants.js";
import { encode } from "../host/platform.js";
import { lookUp } from "../text.js";
import { Interpreter } from "./interpreter.js";
import { isInfinite } from "./limits.js";

interface Command {
  name: string;
  text: string;
  isTooLong: boolean;
  stop: AbortController;
}

// What ends the reply to a command that failed, so that nobody is left waiting.
const LAST_WORDS = { go: "bestmove none", query: "response error", isready: "readyok" };

export class Inbox {
  readonly #send: (line: string) => void;
  readonly #onEnd: () => void;
  readonly #loading: Promise<void>;
  readonly #interpreter: Interpreter;
  #queue: Command[] = [];
  #running: Command | undefined;
  #hasEnded = false;

  /** `onEnd` is called after `quit` or `end`, once every command has had its reply. */
  constructor(loading: Promise<void>, send: (line: string) => void, onEnd: () => void) {
    this.#send = send;
    this.#onEnd = onEnd;
    this.#loading = loading;
    this.#interpreter = new Interpreter(send);
    loading.catch(() => {}); // each command reports it
  }

  receive(line: string): void {
    const [word, text = ""] = line.trim().split(/\s+(.*)/s);
    const name = word.toLowerCase();
    if (!name || this.#hasEnded) return;
    if (name === "stop" || name === "quit") {
      this.#stopSearches(() => true);
      if (name === "quit") this.end();
    } else if (name === "isready" && this.#running?.name === "go") {
      this.#send("readyok");
    } else {
      if (name !== "isready") this.#stopSearches(isInfinite);
      const isTooLong = encode(line).length > MAX_LINE_BYTES;
      this.#queue.push({ name, text, isTooLong, stop: new AbortController() });
      this.#work();
    }
  }

  /** A search with a limit may still finish. */
  end(): void {
    this.#hasEnded = true;
    this.#stopSearches(isInfinite);
    this.#work();
  }

  #stopSearches(isMeant: (limits: string) => boolean): void {
    for (const command of [this.#running, ...this.#queue]) {
      if (command?.name === "go" && isMeant(command.text)) command.stop.abort();
    }
  }

  async #work(): Promise<void> {
    if (this.#running) return;
    for (this.#running = this.#queue.shift(); this.#running; this.#running = this.#queue.shift()) {
      await this.#carryOut(this.#running);
    }
    if (this.#hasEnded) this.#onEnd();
  }

  async #carryOut({ name, text, isTooLong, stop }: Command): Promise<void> {
    try {
      await this.#loading;
      if (name === "go") this.#answerWaitingIsready();
      if (isTooLong) throw new Error(`the line is longer than ${MAX_LINE_BYTES} bytes`);
      await this.#interpreter.carryOut(name, text, stop.signal);
    } catch (error) {
      if (name === "position") this.#interpreter.clearPosition();
      this.#send(`info string error: ${messageOf(error).replace(/\s+/g, " ")}`);
      const lastWords = lookUp(LAST_WORDS, name);
      if (lastWords) this.#send(lastWords);
    }
  }

  #answerWaitingIsready(): void {
    for (const { name } of this.#queue) if (name === "isready") this.#send("readyok");
    this.#queue = this.#queue.filter(({ name }) => name !== "isready");
  }
}
