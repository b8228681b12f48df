// The address names what is on show, so that reload, Back and a second tab all return to it.

export const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

const urlOf = (parts) => (Object.keys(parts).length ? `#${new URLSearchParams(parts)}` : "/");

/** Opens another screen. `answer` is the promise of a game for the table, if one was asked for. */
export function go(parts, answer) {
  if (location.hash || Object.keys(parts).length) history.pushState(null, "", urlOf(parts));
  dispatchEvent(new CustomEvent("went", { detail: answer }));
}

/** Notes where the screen on show has got to. */
export const rewrite = (parts) => history.replaceState(null, "", urlOf(parts));
