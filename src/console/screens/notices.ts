import { type Save, SaveFault, writeSave } from "../saves/records"
import { systemSave } from "../saves/settings"
import { opened } from "../session"
import { showPage } from "./dialogs"

const DAMAGED = "This save is damaged, and starts afresh. The others are not harmed.\n\n\t> OK"
const FOREIGN =
  "This save is from another firmware, and is left alone.\nNone can take its place until you flash or Erase all.\n\n\t> OK"

let systemWasReported: boolean

async function report(save: Save, title: string): Promise<void> {
  if (!save.fault) return
  await showPage("notice", title, save.fault === SaveFault.Damaged ? DAMAGED : FOREIGN)
  // Now that the player knows, a damaged one goes.
  await writeSave(save)
}

/** Tells of each save that could not be read when the game was opened. */
export async function reportFaultySaves(): Promise<void> {
  if (!systemWasReported) await report(systemSave, "System settings")
  systemWasReported = true
  const { game, listed, round } = opened
  await report(listed.options, `${game.name}: options`)
  await report(listed.scores, `${game.name}: scores`)
  await report(round, `${game.name}: paused round`)
}
