import { blocksRules } from "../../src/games/blocks/rules/index"
import { snakeRules } from "../../src/games/snake/rules/index"
import type { GameState, Rules } from "../../src/shell/rules"

/** These two are scored in Node, since an instance of the runtime for each of 2,000 players would take 1.4 GB. */
export const RULES_IN_NODE = { snake: snakeRules, blocks: blocksRules } as unknown as Record<string, Rules<GameState>>

/**
 * Each list has fingerprints of a built-in game that play alike, and so share their tables. After a change that cannot
 * alter a round, add the new one to the end of its list. After any other, begin a new list.
 */
export const SAME_RULES = [["184c7f7bae29"], ["a099a3e6794a"]]
