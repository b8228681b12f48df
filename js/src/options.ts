import { quote, ShrineError } from "./errors.js";
import { OPTIONS } from "./generated/constants.js";
import { wholeNumber } from "./text.js";

export interface Option {
  name: string;
  default: string | number;
  choices: string[];
  bounds: string[]; // as text, since a seed's do not fit a number
}

export function optionNamed(name: string): Option {
  const option = OPTIONS.find((it) => it.name.toLowerCase() === name.toLowerCase());
  if (!option) throw new ShrineError("bad_option", `unknown option ${quote(name)}`);
  return option;
}

/** A choice, or a whole number. With no value, the default. */
export function readOption(name: string, value: unknown): string | bigint {
  const option = optionNamed(name);
  const text = String(value ?? option.default).trim();
  const choice = option.choices.find((it) => it === text.toLowerCase());
  if (choice) return choice;
  const number = wholeNumber(text);
  const [least, most] = option.bounds.map(BigInt);
  if (number !== undefined && least <= number && number <= most) return number;
  const allowed = option.choices.join(" or ") || `a whole number from ${least} to ${most}`;
  throw new ShrineError("bad_option", `${option.name} must be ${allowed}, not ${quote(value)}`);
}
