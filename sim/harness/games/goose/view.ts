import type { GooseState } from "../../../../src/games/goose/rules/state"
import type { Play } from "../../play"

export interface GooseView {
  /** The status row's two lines. */
  newsText: string
  turnText: string
  awaitsPerson: boolean
  over: boolean
}

export type GoosePlay = Play<GooseState, GooseView>
