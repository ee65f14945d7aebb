import { breathe } from "../../../shell/pace"
import { FIELD_TOP } from "../../../shell/screen"
import { split } from "../../../shell/strings"
import { LINE_HEIGHT, print } from "../../../shell/text"
import { type NavigatorState, StartRow } from "../rules/index"
import { RECORD, Stage } from "../rules/state"
import { DASHBOARD_X } from "./map"
import { drawTitle } from "./room"
import { DASHBOARD_WIDTH, drawSeat } from "./seat"

export const DIFFICULTIES = "Easy|Normal|Hard"
const CURSOR_WIDTH = 7
const SETUP_Y = FIELD_TOP + 3 * LINE_HEIGHT

async function drawStartScreen(state: NavigatorState, everything: boolean): Promise<void> {
  if (everything) {
    drawTitle()
    await breathe()
    print("Alone\nOnline", DASHBOARD_X + CURSOR_WIDTH, FIELD_TOP, DASHBOARD_WIDTH - CURSOR_WIDTH)
  }
  const isAlone = state.cursor === StartRow.Alone
  const rivals = (state.firstTrader - state.firstRival) / RECORD
  const setup = `${split(DIFFICULTIES, "|")[state.difficulty]}\n${rivals} rival${rivals > 1 ? "s" : ""}`
  await breathe()
  print(isAlone ? ">\n" : "\n>", DASHBOARD_X + 1, FIELD_TOP, CURSOR_WIDTH - 1)
  print(isAlone ? setup : "Race\npeople", DASHBOARD_X + 1, SETUP_Y, DASHBOARD_WIDTH - 1)
}

export async function drawNavigator(state: NavigatorState, everything: boolean): Promise<void> {
  if (state.stage < Stage.Racing) await drawStartScreen(state, everything)
  else await drawSeat(state, everything)
}
