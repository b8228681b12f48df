// The address names what is on show, so that reload, Back and a second tab all return to it.

const REWRITE_MS = 150; // Safari throws after 100 changes of the address in 10 s

let waiting = null; // an address that is still to be written
let timer = null;

export const address = () => Object.fromEntries(new URLSearchParams(waiting ?? location.hash.slice(1)));

const urlOf = (parts) => (Object.keys(parts).length ? `#${new URLSearchParams(parts)}` : "/");

function flush() {
  if (waiting) history.replaceState(null, "", urlOf(waiting));
  waiting = null;
}

function flushAndRest() {
  timer = waiting && setTimeout(flushAndRest, REWRITE_MS);
  flush();
}

/** Opens another screen. `answer` is a game for the table, or its promise, if one was asked for. */
export function go(parts, answer) {
  flush();
  if (location.hash || Object.keys(parts).length) history.pushState(null, "", urlOf(parts));
  dispatchEvent(new CustomEvent("went", { detail: answer }));
}

/** Notes where the screen on show has got to. It may be called as often as one likes. */
export function rewrite(parts) {
  waiting = parts;
  if (!timer) flushAndRest();
}

// By now the address is another screen's.
addEventListener("popstate", () => (waiting = null));
