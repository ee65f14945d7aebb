import { flush } from "../../hardware/frame"
import { playTune } from "../../shell/sound"
import { applyBrightness, restartPanel, switchOff } from "../power"
import { Setting } from "../saves/record-format"
import { saveSettings, systemSettings } from "../saves/settings"
import { eraseAll } from "../session"
import { BACK, choose, chooseValue, openPage, showPage } from "./dialogs"
import { selfTest } from "./self-test"

/** Each line is a setting's name and its values, or a command. */
const ROWS = `Sound|On|Off
Brightness|Medium|High|Low
Picture|Upright|Turned
Panel|Auto|SSD1306|SH1106
Self-test
Erase all
Off when idle||Never|10 min|30 min
Switch off`

enum Command {
  SelfTest = 100,
  EraseAll,
  SwitchOff,
}

/** What each line stands for. */
const MEANINGS = [
  Setting.Mute,
  Setting.Brightness,
  Setting.UpsideDown,
  Setting.PanelType,
  Command.SelfTest,
  Command.EraseAll,
  Setting.AutoOff,
  Command.SwitchOff,
]

/** True if all was erased. */
async function eraseIfConfirmed(): Promise<boolean> {
  const question = "Erase all scores, settings and paused games?"
  if ((await choose("erase question", question, ["No, keep them", "Yes, erase all"], 0)) !== 1) return false
  await openPage("erased", "Erasing...", "Leave the power on.")
  await flush()
  await eraseAll()
  await restartPanel()
  await showPage("erased", "Erase all", "Done. All scores, settings and paused games are gone.\n\n\t> OK")
  return true
}

/** A change is saved before it shows, so that none can be lost. */
export async function systemMenu(): Promise<void> {
  let row = 0
  for (;;) {
    const values = Buffer.alloc(MEANINGS.length)
    for (let line = 0; line < MEANINGS.length; line++) values[line] = systemSettings[MEANINGS[line]]
    row = await chooseValue("system", "System", ROWS, values, row)
    if (row === BACK) return
    const chosen = MEANINGS[row]
    if (chosen === Command.SelfTest) await selfTest()
    else if (chosen === Command.SwitchOff) await switchOff()
    else if (chosen === Command.EraseAll) {
      if (await eraseIfConfirmed()) return
    } else {
      systemSettings[chosen] = values[row]
      await saveSettings()
      if (chosen === Setting.Mute) playTune("hm")
      else if (chosen === Setting.Brightness) await applyBrightness()
      else if (chosen !== Setting.AutoOff) await restartPanel()
    }
  }
}
