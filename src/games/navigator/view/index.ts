import { breathe } from "../../../shell/pace"
import { FIELD_TOP } from "../../../shell/screen"
import { split } from "../../../shell/strings"
import { print } from "../../../shell/text"
import type { NavigatorState } from "../rules/index"
import { RECORD, Stage } from "../rules/state"
import { DASHBOARD_X } from "./map"
import { drawTitle } from "./room"
import { DASHBOARD_WIDTH, drawSeat } from "./seat"

export const DIFFICULTIES = "Easy|Normal|Hard"

export async function drawNavigator(state: NavigatorState, everything: boolean): Promise<void> {
  if (state.stage >= Stage.Racing) await drawSeat(state, everything)
  else if (everything) {
    drawTitle()
    await breathe()
    const rivals = (state.firstTrader - state.firstRival) / RECORD
    const setup = `${split(DIFFICULTIES, "|")[state.difficulty]}\nRivals ${rivals}\n\nOffline`
    print(setup, DASHBOARD_X + 1, FIELD_TOP, DASHBOARD_WIDTH - 1)
  }
}
