import { clock } from "../../hardware/loop"
import { closeLink, endLink, link, openLink, Stage } from "../link/link"
import { CANNOT_SHOW } from "../link/notices"
import { notePress } from "../power"
import { opened, saveRound } from "../session"
import { consoleStatus } from "../status"
import { showPage } from "./dialogs"
import { STILL_STEERING_MS, showOnlineMenu } from "./online-menu"
import { showOnlineRace } from "./online-race"
import { playRankedRound } from "./online-round"

/** A key that was meant for the race must not answer the screen that replaces it. */
const AFTER_RACE_MS = 500

/** Goes through the link's screens, until the player leaves them. */
export async function playOnline(): Promise<void> {
  const { id, online, ranked } = opened.game
  if (!online && !ranked) {
    await showPage("notice", "Online", "This game is not played online.\n\n< Back")
    return
  }
  await saveRound()
  let deafUntil = 0
  consoleStatus.online = true
  openLink(`${id} ${ranked ? ranked.version : 0}`, online ? online.viewBytes : 0)
  while (link.stage !== Stage.Left) {
    link.isNew = false
    // A race may begin while its player has been waiting with a dark panel.
    if (link.stage < Stage.Calling) notePress(clock())
    if (link.round) await playRankedRound()
    else if (link.stage === Stage.Racing) {
      try {
        await showOnlineRace(online)
      } catch (error) {
        // A view can name a picture that does not exist, and no server may stop the handheld with that.
        endLink(CANNOT_SHOW + (error as Error).message)
      }
      consoleStatus.seat = undefined
      deafUntil = clock() + ((link.stage as Stage) === Stage.Calling ? STILL_STEERING_MS : AFTER_RACE_MS)
    } else deafUntil = await showOnlineMenu(deafUntil)
  }
  closeLink()
  consoleStatus.online = false
}
