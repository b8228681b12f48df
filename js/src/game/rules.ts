import { quote, ShrineError } from "../errors.js";
import { RULE_OPTIONS, type Rules } from "../generated/constants.js";
import type { CoreRules } from "../generated/records.js";
import { readOption } from "../options.js";

/** Names and choices may be in any letter case. One that is left out takes its default. */
export function readRules(given: Partial<Rules> = {}): Readonly<Rules> {
  if (typeof given !== "object" || !given) throw new TypeError("the rules must be an object");
  const rules = Object.fromEntries(RULE_OPTIONS.map((option) => [option.name, option.default]));
  for (const [name, value] of Object.entries(given)) {
    const option = RULE_OPTIONS.find((it) => it.name.toLowerCase() === name.toLowerCase());
    if (!option) throw new ShrineError("bad_option", `unknown rule option ${quote(name)}`);
    const read = readOption(option.name, value);
    rules[option.name] = typeof read === "bigint" ? Number(read) : read;
  }
  return Object.freeze(rules) as unknown as Rules;
}

export function setCoreRules(core: CoreRules, rules: Rules): void {
  for (const { name, choices, field } of RULE_OPTIONS) {
    const value = rules[name as keyof Rules];
    const code = typeof value === "number" ? value : (choices as string[]).indexOf(value);
    Object.assign(core, { [field]: code });
  }
}
