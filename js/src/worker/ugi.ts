/** The compiled code speaks UGI. This brings it lines, a clock and memory. */

import { messageOf } from "../errors.js";
import * as C from "../generated/constants.js";
import type { Reply } from "../kernels/instance.js";
import type { Workshop } from "./workshop.js";

type Send = (line: string) => void;

// What ends the reply to a command that nothing can carry out, so that nobody is left waiting.
const LAST_WORDS = { go: "bestmove none", query: "response error", isready: "readyok" };

/** Returns what takes the lines, and null after the last. `end` follows the last reply. */
export function speakUgi(opening: Promise<Workshop>, send: Send, end: () => void) {
  const talking = opening.then((shop) => talkIn(shop, send, end));
  talking.catch(() => {}); // each line reports it
  function fail(error: unknown, line: string | null) {
    const command = line?.trim().split(/\s/)[0].toLowerCase() ?? "quit";
    if (command === "quit") return end();
    send(`info string error: ${messageOf(error)}`);
    if (Object.hasOwn(LAST_WORDS, command)) send(LAST_WORDS[command as "go"]);
  }
  return (lines: string | null) => {
    for (const line of lines === null ? [null] : String(lines).split("\n")) {
      talking.then((hear) => hear(line)).catch((error) => fail(error, line));
    }
  };
}

function talkIn(shop: Workshop, send: Send, end: () => void) {
  const { kernels, nets } = shop;
  kernels.replyRoom = C.REPLY_ROOM; // since nothing here may be asked twice
  const talk = kernels.reserve(C.TALK);
  shop.fitEngine(kernels.openTalk(talk, 1, C.MOST_HASH_MB, C.ENGINE_ONLY));
  let [queue, hasEnded] = [Promise.resolve(), false];

  function say({ text, value }: Reply): number {
    for (const line of text.split("\n").slice(0, -1)) send(line);
    return Number(value);
  }

  async function obey(line: string): Promise<void> {
    const need = say(kernels.obey(talk, line));
    if (need === C.GREET) say(kernels.greet(talk, `Shrine AI ${C.VERSION} (WebAssembly)`));
    if (need === C.ANSWER) say(kernels.answer(talk, ...nets));
    try {
      if (need === C.RESIZE) shop.fitEngine(kernels.talkRoom(talk));
    } catch (error) {
      say(kernels.giveUp(talk, messageOf(error)));
    }
    if (need !== C.SEARCH) return;
    say(kernels.beginGo(talk, shop.engine, ...nets, performance.now()));
    const heed = () => kernels.heed(talk, shop.engine);
    await shop.search(heed, () => say(kernels.putInfo(talk, shop.findings())));
    say(kernels.endGo(talk, shop.findings()));
  }

  return (whole: string | null) => {
    if (hasEnded) return;
    const line = whole?.slice(0, C.MOST_LINE_BYTES + 1) ?? "";
    if (whole === null) kernels.hangUp(talk);
    const verdict = whole === null ? C.LAST : say(kernels.hear(talk, line));
    hasEnded = verdict === C.LAST;
    if (verdict !== C.PASSED) queue = queue.then(hasEnded ? end : () => obey(line));
    shop.wake();
  };
}
