import { hasBattery } from "../../hardware/board"
import { speaker } from "../../hardware/buzzer"
import { CHOICE_BYTES, Setting, SYSTEM_KEY } from "./record-format"
import { openSave, type Save, writeSave } from "./records"

export const CONTRASTS = hex`80 ff 28`
/** For each value of the setting; 0 is never. The value 0 itself stands for the board's default. */
export const AUTO_OFF_MINUTES = hex`00 00 0a 1e`
const AUTO_OFF_NEVER = 1
const AUTO_OFF_ON_BATTERY = 2
const usualAutoOff = hasBattery ? AUTO_OFF_ON_BATTERY : AUTO_OFF_NEVER

export const systemSettings = Buffer.alloc(CHOICE_BYTES)
export let systemSave: Save
/** The id of the game that was open last; empty if the save does not say. */
export let lastGameId: string

export async function loadSettings(): Promise<void> {
  systemSave = await openSave(SYSTEM_KEY, 1)
  const stored = systemSave.data ?? Buffer.alloc(CHOICE_BYTES)
  systemSettings.blitAt(0, stored, 0, CHOICE_BYTES)
  lastGameId = stored.slice(CHOICE_BYTES).toString()
  if (!systemSettings[Setting.AutoOff]) systemSettings[Setting.AutoOff] = usualAutoOff
  speaker.muted = systemSettings[Setting.Mute] !== 0
}

/** With a game, it notes that as the last one. */
export async function saveSettings(gameId?: string): Promise<void> {
  lastGameId = gameId ?? lastGameId
  speaker.muted = systemSettings[Setting.Mute] !== 0
  const stored = Buffer.from(`........${lastGameId}`)
  stored.blitAt(0, systemSettings, 0, CHOICE_BYTES)
  // The default is stored as 0, so that it follows the board if that gets a battery.
  if (stored[Setting.AutoOff] === usualAutoOff) stored[Setting.AutoOff] = 0
  await writeSave(systemSave, stored)
}
