export { Engine, startUgi } from "./api/engine.js";
export { Game, parseMove } from "./api/game.js";
export type * from "./api/types.js";
export { cardText, Words } from "./api/words.js";
export { ShrineError } from "./errors.js";
export { init } from "./host/loading.js";
