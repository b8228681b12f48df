/** The lower-case words of a line. Blanks beside a move's punctuation do not split it. */
export function splitWords(text: string): string[] {
  if (typeof text !== "string") throw new TypeError(`text is needed here, not ${typeof text}`);
  return text
    .replace(/\ufeff|\ufe0e|\ufe0f/g, "") // a byte-order mark, and what follows a suit's emoji
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replaceAll("+ ", "+")
    .replace(/ ?([,:/@]) ?/g, "$1")
    .split(" ")
    .filter(Boolean);
}

export function wholeNumber(text: string | undefined): bigint | undefined {
  return text !== undefined && /^[+-]?[0-9]{1,60}$/.test(text) ? BigInt(text) : undefined;
}

/** Looks up a user's word, which may be "constructor". */
export function lookUp<T>(table: Record<string, T>, key: string | number): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
