import { Phase } from "../../shell/rules"
import { opened } from "../session"
import { SaveFault, writeSave } from "./records"

export const PLACES = 5
const TABLES = 8
const SCORE_BYTES = 4

/** The score in a place of one of the game's tables, from 0; an empty place holds 0. */
export function scoreAt(table: number, place: number): number {
  const scores = opened.listed.scores.data
  return scores && table >= 0 ? scores.getAt((table * PLACES + place) * SCORE_BYTES, "i32") : 0
}

/** False for a round whose score will be kept nowhere. */
export function setsRecords(): boolean {
  return opened.state.table >= 0 && opened.listed.scores.fault !== SaveFault.Foreign
}

/** Enters the round in its table. True if it is the new best. */
export async function recordScore(): Promise<boolean> {
  const { score, table, phase } = opened.state
  const save = opened.listed.scores
  opened.listed.lastTable = table
  if (!score) return false
  if (!setsRecords()) return false
  if (opened.game.lowest && phase !== Phase.Won) return false
  for (let place = 0; place < PLACES; place++) {
    const rival = scoreAt(table, place)
    if (!rival || (opened.game.lowest ? score < rival : score > rival)) {
      const scores = save.data ?? Buffer.alloc(TABLES * PLACES * SCORE_BYTES)
      const at = (table * PLACES + place) * SCORE_BYTES
      scores.rotate(-SCORE_BYTES, at, (table + 1) * PLACES * SCORE_BYTES)
      scores.setAt(at, "i32", score)
      save.data = scores
      await writeSave(save, scores)
      return place === 0
    }
  }
  return false
}
