import type { Line, SearchResult } from "../engine/searcher.js";
import { fieldsOf, spellFields } from "../game/fields.js";
import type { Table } from "../game/table.js";
import type { Option } from "../options.js";

const MOST_CENTIPAWNS = 2000;

export function declaration({ name, default: usual, choices, bounds }: Option): string {
  const detail = choices.length
    ? `combo default ${usual} var ${choices.join(" var ")}`
    : `spin default ${usual} min ${bounds[0]} max ${bounds[1]}`;
  return `option name ${name} type ${detail}`;
}

export function spellTable(table: Table): string {
  return spellFields(fieldsOf(table)) + (table.table.length ? ` table ${table.table}` : "");
}

/** The last line is always the best move's, since a referee may read no other. */
export function infoLines(result: SearchResult, multiPv: number): string[] {
  const ranked = multiPv > 1 ? result.lines.slice(0, multiPv) : [];
  const lines = ranked.map((line, place) => info(result, line, ` multipv ${place + 1}`));
  return [...lines, info(result, result.lines[0], "")];
}

function info({ nodes, seconds, turnsLeft }: SearchResult, line: Line, rank: string): string {
  const winrate = line.winrate.toFixed(5);
  const odds = Math.round(400 * Math.log10(Number(winrate) / (1 - Number(winrate))));
  const score = Math.max(-MOST_CENTIPAWNS, Math.min(odds, MOST_CENTIPAWNS));
  const turns = turnsLeft === null ? "" : ` turnsleft ${Math.round(turnsLeft)}`;
  return (
    `info nodes ${nodes} time ${Math.round(1000 * seconds)} score cp ${score} winrate ${winrate}` +
    ` margin ${line.margin.toFixed(5)} visits ${line.nodes}${turns}` +
    ` nps ${seconds ? Math.round(nodes / seconds) : 0}${rank} pv ${line.pv.join(" ")}`
  );
}
