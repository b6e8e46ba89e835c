// Figures in words.

/** @import { Listed, Score, WinsLossesDraws } from "./data.js" */

const WHOLE = new Intl.NumberFormat("en");

/** @param {number} number */
export const thousands = (number) => WHOLE.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number | undefined} share */
export const percent = (share) => (share === undefined ? "–" : `${(100 * share).toFixed(1)}%`);

/** @param {Score} score */
export const interval = (score) => score && `${Math.round(100 * score.low)}–${Math.round(100 * score.high)}%`;

/** @param {number | null} number */
export const rounded = (number) => (number === null ? "–" : String(Math.round(number)));

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {WinsLossesDraws} score */
export const dashed = ({ wins, losses, draws }) => `${wins}–${losses}–${draws}`;

/** @param {WinsLossesDraws} score */
export const decided = ({ wins, losses, draws }) => wins + losses + draws;

/** @param {WinsLossesDraws} score */
export const shareOf = (score) => (decided(score) ? (score.wins + score.draws / 2) / decided(score) : undefined);

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const units = Object.entries({ h: 3_600_000, min: 60_000, s: 1000 });
  const [unit, length] = units.find(([, each]) => milliseconds >= each) ?? ["ms", 1];
  return `${(milliseconds / length).toFixed(1)} ${unit}`;
}

/** @param {Listed} game */
export function resultText({ result, disputed, play }) {
  const score = { black: "1–0", white: "0–1", draw: "½–½" }[result ?? ""] ?? "–";
  return disputed ? "disputed" : play === "played" ? score : `${score} ${play}`;
}

/** @param {string | null} source */
export const fileName = (source) => source?.split(/[/\\]/).at(-1) ?? "";

/**
 * Where a game is in its file, counted from 1 as people do.
 * @param {Listed} game
 */
export const placeInFile = (game, file = fileName(game.source)) => `${file}, game ${thousands((game.index ?? 0) + 1)}`;

/** @param {Listed} game */
export const gameTitle = (game) =>
  game.black_player || game.white_player
    ? `${game.black_player ?? "?"} – ${game.white_player ?? "?"}`
    : placeInFile(game);
