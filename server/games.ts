import type { GameInfo } from "../sim/core/build"

/** One edition of a game whose rounds the server scores. */
export interface RankedGame extends GameInfo {
  ranked: NonNullable<GameInfo["ranked"]>
  /** What its leaderboards are stored under. Other rules have other tables. */
  tables: string
}

export const isBuiltIn = ({ info }: { info: GameInfo }): boolean => info.kind === "built-in"

/** Where a browser plays it. */
export const playPath = ({ id, kind }: Pick<GameInfo, "id" | "kind">, isOnline = false, preview?: string): string => {
  const query = [kind === "built-in" && `game=${id}`, isOnline && "online", preview && `preview=${preview}`]
  const search = query.filter(Boolean).join("&")
  return `${kind === "built-in" ? "/play/" : `/games/${id}/play`}${search && `?${search}`}`
}
