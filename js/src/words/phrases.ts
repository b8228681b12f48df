import { ENGLISH } from "../generated/english.js";
import { lookUp } from "../text.js";

export type Part = string | number | readonly string[] | null;

/** `code` and `parts` say the same as `text`, in no language. */
export interface Phrase {
  code: string;
  parts: Record<string, Part>;
  text: string;
}

/** The phrase keeps those of `facts` that it speaks of. */
export type Say = (code: string, facts?: Record<string, Part | undefined>) => Phrase;

/** `names` are by seat, with null for the player who is spoken to. docs/words.md has the forms. */
export function speaker(names: readonly (string | null)[]): Say {
  return (code, facts = {}) => {
    const parts: Phrase["parts"] = {};
    const pattern = (ENGLISH.phrases as Record<string, string>)[code];
    const text = pattern.replace(/\{(\w+):?([^}]*)\}/g, (_, name, form, at) => {
      const part = facts[name] ?? null;
      parts[name] = part;
      const isPlayer = name === "player" || name === "opponent";
      const word = isPlayer ? person(names[Number(part) - 1], form) : thing(part, form);
      const startsSentence = !at || pattern.slice(0, at).endsWith(". ");
      return startsSentence ? word.charAt(0).toUpperCase() + word.slice(1) : word;
    });
    return { code, parts, text };
  };
}

export function joined(phrases: readonly Phrase[]): string {
  return phrases.map((phrase) => phrase.text).join(" ");
}

/** A card for people: "Tr" is "10♥". A heart stands for red, and a spade for black. */
export function cardText(card: string): string {
  return lookUp(ENGLISH.words, card) ?? card;
}

function person(name: string | null, form: string): string {
  const { you, your, possessive } = ENGLISH.voices;
  if (form.includes("/")) return form.split("/")[name === null ? 1 : 0];
  if (name === null) return form ? your : you;
  return form ? possessive.replace("{name}", () => name) : name;
}

function thing(part: Part, form: string): string {
  const isList = Array.isArray(part);
  if (form.includes("/")) return form.split("/")[(isList ? part.length : part) === 1 ? 0 : 1];
  return isList ? part.map(cardText).join(form ? ` ${form} ` : " ") : cardText(String(part));
}
