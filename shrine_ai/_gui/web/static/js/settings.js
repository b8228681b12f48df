// What this browser remembers: the pace of play, and whether the lesson has been offered.

const KEY = "shrine-settings";
const SPEEDS = { slow: 1.8, normal: 1, fast: 0.5, instant: 0.15 }; // as shares of the usual time

export const settings = {
  autoDraw: true,
  autoAllow: true,
  warnOfBlunders: false,
  speed: "normal",
  welcomed: false,
  hasteMs: 600, // how long after a click or a key the same one again counts as a double press
};

const stored = () => JSON.parse(localStorage.getItem(KEY));

function load() {
  try {
    Object.assign(settings, stored());
  } catch {
    // Storage may be blocked, and then the settings last as long as the page.
  }
}

export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // As above.
  }
}

export const atSpeed = (ms) => Math.round(ms * (SPEEDS[settings.speed] ?? 1));

load();
addEventListener("storage", load);
