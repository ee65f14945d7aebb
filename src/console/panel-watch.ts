import { flush } from "../hardware/frame"
import { breathe, clock } from "../hardware/loop"
import { checkPanel, connectPanel, lightPanel, panelTellsStatus, panelWorks, setUpPanel } from "../hardware/oled"
import { NEVER } from "../shell/input"
import { Setting } from "./saves/record-format"
import { systemSettings } from "./saves/settings"
import { consoleStatus } from "./status"

const CHECK_MS = 1550
const RETRY_MS = 500
/** A panel that cannot say whether it has lost power is repainted at every so many checks. */
const CHECKS_PER_REPAINT = 3

/** When the panel is next to be looked at. */
export let panelCheckAt = 0
let checkedAt = 0
export let panelResets = 0
let checks = 0
let isKnownLost: boolean

/** Looks at the panel, unless that has been done since this time. */
export async function isPanelLit(since: number): Promise<boolean> {
  if (since > checkedAt) {
    checkedAt = clock()
    await checkPanel()
  }
  return panelWorks
}

async function paintPanel(contrast: number): Promise<void> {
  await setUpPanel(systemSettings[Setting.UpsideDown])
  if (panelWorks) await flush(true)
  await lightPanel(contrast)
}

/** Sets the panel up afresh, with the present settings, and sends it the whole frame. */
export async function resetPanel(contrast: number): Promise<void> {
  panelResets++
  await connectPanel(systemSettings[Setting.PanelType])
  await paintPanel(contrast)
  // A panel that loses power while it is off shows no sign of it. So all is done again with it on.
  await setUpPanel(systemSettings[Setting.UpsideDown])
  if (panelWorks) await flush(true)
  await checkPanel()
  await breathe()
  consoleStatus.panelLost = isKnownLost = !panelWorks
  panelCheckAt = clock() + (panelWorks ? CHECK_MS : RETRY_MS)
}

/** A panel that is off shows nothing of what happens to it. */
export function stopWatchingPanel(): void {
  panelCheckAt = NEVER
}

/** Looks at the panel when that is due, and tries to get a lost one back. That takes too long for a running game. */
export async function tendPanel(now: number, contrast: number, running: boolean): Promise<void> {
  const isJustLost = !panelWorks && !isKnownLost
  if (now < panelCheckAt && !isJustLost) return
  panelCheckAt = now + CHECK_MS
  await checkPanel()
  if (running) return
  if (!panelWorks) {
    consoleStatus.panelLost = true
    await resetPanel(contrast)
  } else if (!panelTellsStatus && ++checks % CHECKS_PER_REPAINT === 0) await paintPanel(contrast)
}
