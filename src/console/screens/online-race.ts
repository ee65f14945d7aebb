import { Key } from "../../hardware/keys"
import { breathe, clock } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { NOT_YET, type Online, type OnlineSeat } from "../../shell/online"
import { playTune } from "../../shell/sound"
import { forgetKeys } from "../event-queue"
import { EARLY_MS } from "../events"
import { createArrowGuard } from "../link/arrow-guard"
import { ask, link, STALL_MS } from "../link/link"
import { nextOnlineEvent } from "../link/next-event"
import { STALLED } from "../link/notices"
import { Ask } from "../link/protocol"
import { putOffSleep } from "../power"
import { consoleStatus } from "../status"
import { isUpOrDown } from "./dialogs"
import { clearScreen, drawStatusRow } from "./page"

// Nobody's clock stops, so the pause menu takes only the status row, and the race stays in sight below it.
const ON_RESUME = "> Resume\tThe clock runs!\n   Leave the race"
const ON_LEAVE = "   Resume\tThe clock runs!\n> Leave the race"
const LEAVING = "Leaving the race..."

/** Shows a race until another screen is due. */
export async function showOnlineRace(online: Online): Promise<void> {
  const seat: OnlineSeat = online.createSeat(link.view)
  /** What the status row says instead of the game's hint. */
  let pauseMenu: string
  let shownStatus: string | number
  let commandsShown = link.commandsRun
  let everything = true

  function send(command: number): boolean {
    if (command >= 0) ask(Ask.Command, command)
    return command !== NOT_YET
  }

  function pressWhilePaused(key: Key): void {
    if (isUpOrDown(key)) pauseMenu = pauseMenu === ON_RESUME ? ON_LEAVE : ON_RESUME
    else if (pauseMenu === ON_LEAVE && (key === Key.Right || key === Key.A)) {
      ask(Ask.Leave)
      pauseMenu = LEAVING
    } else if (key !== Key.Other) pauseMenu = undefined
  }

  async function draw(isStalled: boolean): Promise<void> {
    if (link.changed) {
      online.follow(seat, (link.commandsRun - commandsShown) & 255)
      commandsShown = link.commandsRun
      link.changed = false
      putOffSleep(clock())
    }
    const hint = seat.hint
    const ownText = pauseMenu ?? (isStalled && STALLED)
    if ((ownText || hint) !== shownStatus) {
      shownStatus = ownText || hint
      await breathe()
      if (everything) clearScreen()
      drawStatusRow(ownText || online.hint(seat), everything)
    }
    if (ownText) seat.hint = 0
    if (everything || seat.report) await online.draw(seat, everything)
    seat.hint = hint
    seat.report = 0
    everything = false
  }

  const guard = createArrowGuard(
    (key: Key, mayBeGesture: boolean) => send(online.press(seat, key, mayBeGesture)),
    () => send(online.takeBack(seat)),
  )
  consoleStatus.seat = seat
  forgetKeys()
  playTune("hmt")
  while (!link.isNew) {
    const stallAt = link.heardAt + STALL_MS
    const isStalled = clock() + EARLY_MS >= stallAt
    consoleStatus.screen = pauseMenu ? "online pause" : "online race"
    await draw(isStalled)
    const event = await nextOnlineEvent(guard, isStalled ? NEVER : stallAt)
    if (!event) continue
    if (pauseMenu === LEAVING) continue
    if (!pauseMenu) {
      guard.take(event)
      if (event.action === Action.Pause) pauseMenu = ON_RESUME
    } else if (event.action === Action.Press || event.key === Key.Pause) pressWhilePaused(event.key)
  }
}
