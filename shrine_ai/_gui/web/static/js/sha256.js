// SHA-256, as in FIPS 180-4. A phone's page is no secure context, and so has no crypto.subtle.

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number += 1) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

const rotated = (word, by) => (word >>> by) | (word << (32 - by));
const mixed = (word, ...turns) => turns.reduce((sum, by) => sum ^ rotated(word, by), 0);

function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const message = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  message.set([...bytes, 0x80]);
  const view = new DataView(message.buffer);
  view.setUint32(message.length - 4, 8 * bytes.length);
  return view;
}

function compressed(hash, block) {
  const words = [...block];
  while (words.length < 64) {
    const [far, near] = [words.at(-15), words.at(-2)];
    words.push((words.at(-16) + (mixed(far, 7, 18) ^ (far >>> 3)) + words.at(-7) + (mixed(near, 17, 19) ^ (near >>> 10))) | 0);
  }
  const state = words.reduce(([a, b, c, d, e, f, g, h], word, round) => {
    const first = h + mixed(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[round] + word;
    const second = mixed(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, hash);
  return hash.map((word, place) => (word + state[place]) | 0);
}

/** Of a short text, in hex digits. */
export function sha256(text) {
  const message = padded(text);
  let hash = FIRST_HASH;
  for (let start = 0; start < message.byteLength; start += 64) {
    hash = compressed(hash, Array.from({ length: 16 }, (_, place) => message.getInt32(start + 4 * place)));
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
