import { clock } from "../../hardware/loop"
import type { Online } from "../../shell/online"
import { wakePanel } from "../events"
import { closeLink, endAsUnreadable, link, openLink, Stage } from "../link/link"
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
    if (link.stage < Stage.Calling) wakePanel()
    if (link.stage === Stage.Racing) {
      try {
        await showOnlineRace(online)
      } catch {
        // Bytes that no server of this version would send can name pictures that do not exist.
        endAsUnreadable()
      }
      consoleStatus.seat = undefined
      deafUntil = clock() + ((link.stage as Stage) === Stage.Calling ? STILL_STEERING_MS : AFTER_RACE_MS)
    } else deafUntil = await showOnlineMenu(deafUntil)
  }
  closeLink()
}
