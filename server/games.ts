import type { GameInfo } from "../sim/core/build"

/** A game whose rounds the server scores. */
export type RankedGame = GameInfo & Required<Pick<GameInfo, "ranked">>

export const rankedAmong = (games: GameInfo[]): RankedGame[] =>
  games.filter((game): game is RankedGame => !!game.ranked)
