import { clock } from "../../hardware/loop"
import type { Online } from "../../shell/online"
import { forgetPicture } from "../drawn-ahead"
import { closeLink, endLink, link, openLink, Stage } from "../link/link"
import { CANNOT_SHOW } from "../link/notices"
import { notePress } from "../power"
import { opened, saveRound } from "../session"
import { consoleStatus } from "../status"
import { showPage } from "./dialogs"
import { showOnlineMenu } from "./online-menu"
import { showOnlineRace } from "./online-race"
import { playRankedRound } from "./online-round"

async function race(online: Online): Promise<void> {
  // The race takes over the game's view, so the paused round must be drawn again.
  forgetPicture()
  try {
    await showOnlineRace(online)
  } catch (error) {
    // A view can name a picture that does not exist, and no server may stop the handheld with that.
    endLink(CANNOT_SHOW + (error as Error).message)
  }
  consoleStatus.seat = undefined
}

/** Goes through the link's screens, until the player leaves them. */
export async function playOnline(): Promise<void> {
  const { id, online, fingerprint } = opened.game
  if (!online && !fingerprint) {
    await showPage("notice", "Online", "This game is not played online.\n\n< Back")
    return
  }
  await saveRound()
  /** Keys that were meant for a round or a race may still come. */
  let isGuarded = false
  consoleStatus.online = true
  openLink(`${id} ${fingerprint ?? 0}`, online ? online.viewBytes : 0)
  while (!link.isLeft) {
    link.isNew = false
    // A race may begin while its player has been waiting with a dark panel.
    if (link.stage < Stage.Calling) notePress(clock())
    if (link.round) await playRankedRound()
    else if (link.stage === Stage.Racing) await race(online)
    else {
      if (await showOnlineMenu(isGuarded)) isGuarded = false
      continue
    }
    isGuarded = true
  }
  closeLink()
  consoleStatus.online = false
}
