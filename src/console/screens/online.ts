import { clock } from "../../hardware/loop"
import type { Online } from "../../shell/online"
import { closeLink, endLink, link, openLink, Stage } from "../link/link"
import { CANNOT_SHOW } from "../link/notices"
import { notePress } from "../power"
import { consoleStatus } from "../status"
import { STILL_STEERING_MS, showOnlineMenu } from "./online-menu"
import { showOnlineRace } from "./online-race"

/** A key that was meant for the race must not answer the screen that replaces it. */
const AFTER_RACE_MS = 500

/** Goes through the link's screens, until the player leaves them. */
export async function playOnline(online: Online<unknown>): Promise<void> {
  let deafUntil = 0
  openLink(online.viewBytes)
  while (link.stage !== Stage.Left) {
    link.isNew = false
    // A race may begin while its player has been waiting with a dark panel.
    if (link.stage < Stage.Calling) notePress(clock())
    if (link.stage === Stage.Racing) {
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
}
