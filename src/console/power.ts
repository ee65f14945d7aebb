import { boardSetting, switchChipOff } from "../hardware/board"
import { flush, frameBytes } from "../hardware/frame"
import { clock, rest } from "../hardware/loop"
import { checkPanel, darkenPanel, lightPanel, panelWorks } from "../hardware/oled"
import { closeSocket } from "../hardware/socket"
import { NEVER } from "../shell/input"
import { resetPanel, stopWatchingPanel, tendPanel } from "./panel-watch"
import { Setting } from "./saves/record-format"
import { AUTO_OFF_MINUTES, CONTRASTS, systemSettings } from "./saves/settings"
import { drawPage, showFrame } from "./screens/page"
import { hasForeignSave, saveRound } from "./session"
import { consoleStatus, type Power } from "./status"

// The one owner of dimming, sleep and switching off, and of saving before them.

const DIM_MS = 60000
const SLEEP_MS = 120000
const MINUTE_MS = 60000
/** At 0, some modules go dark. */
const DIM_CONTRAST = 1
/** When the panel fails the power may be failing too, and a cut in a save damages the store. So that save waits. */
const STEADY_POWER_MS = 2000
const FAREWELL_MS = 3000
const LOOK_MS = 50
// The runtime never says whether a write was stored, so this screen cannot promise that all is.
const BY_RESET = "To switch on again, press the board's RESET button, or flip its power switch."
/** For a simulator. */
const BY_ANY_KEY = "Once it is off, any key switches it on again."
const NOT_ALL_SAVED = "Not all could be saved: one save is from other firmware.\n"

let power: Power = "on"
export let lastPressAt: number
let saveAt = NEVER
/** When `updatePower` is next needed, other than for the panel. */
export let powerDueAt = 0

export function isAsleep(): boolean {
  return power === "asleep"
}

function contrast(): number {
  return power === "dimmed" ? DIM_CONTRAST : CONTRASTS[systemSettings[Setting.Brightness]]
}

function switchOffMs(): number {
  return AUTO_OFF_MINUTES[systemSettings[Setting.AutoOff]] * MINUTE_MS || NEVER
}

export function notePress(at: number): void {
  lastPressAt = at
  if (power !== "on") powerDueAt = 0
}

/** For a race that goes on without its player: the panel may dim, but stays lit. */
export function putOffSleep(now: number): void {
  lastPressAt = Math.max(lastPressAt, now - DIM_MS)
}

/** Saves the round that has just been paused. */
export async function saveWhenPowerIsSteady(): Promise<void> {
  if (panelWorks) return await saveRound()
  saveAt = clock() + STEADY_POWER_MS
  powerDueAt = 0
}

/** For a change of the settings that need the panel set up again. */
export async function restartPanel(): Promise<void> {
  await resetPanel(contrast())
}

export async function applyBrightness(): Promise<void> {
  // Lighting a panel that has just lost power would hide that it needs setting up.
  await checkPanel()
  await lightPanel(contrast())
}

/** It returns if a key is pressed in time, with the screen as it was. */
export async function switchOff(): Promise<void> {
  const pressBefore = lastPressAt
  await saveRound()
  const screen = Buffer.from(frameBytes)
  consoleStatus.power = "off"
  const switchOn = boardSetting("wakes") ? BY_ANY_KEY : BY_RESET
  await drawPage("Switching off\nAny key keeps it on", `${hasForeignSave() ? NOT_ALL_SAVED : ""}${switchOn}`)
  if (isAsleep()) await restartPanel()
  else await flush()
  for (let ms = 0; lastPressAt === pressBefore; ms += LOOK_MS) {
    if (ms === FAREWELL_MS) {
      closeSocket()
      await darkenPanel()
      await switchChipOff()
      for (;;) await rest(MINUTE_MS)
    }
    await rest(LOOK_MS)
  }
  consoleStatus.power = power
  showFrame(screen)
}

async function enter(wanted: Power): Promise<void> {
  const wasAsleep = isAsleep()
  if (wanted === "asleep") await saveRound()
  consoleStatus.power = power = wanted
  if (power === "asleep") {
    stopWatchingPanel()
    await darkenPanel()
  }
  // A panel that was off may have lost power.
  else if (wasAsleep) await restartPanel()
  else await applyBrightness()
}

/** False if a running game has to pause: nobody can see it, or nobody is there. */
export async function updatePower(now: number, running: boolean): Promise<boolean> {
  const idle = now - lastPressAt
  const wanted: Power = idle < DIM_MS ? "on" : idle < SLEEP_MS ? "dimmed" : "asleep"
  if (running) {
    saveAt = NEVER
    if (wanted === "asleep") return false
  } else if (now >= saveAt) {
    saveAt = NEVER
    await saveRound()
  }
  if (wanted !== power) await enter(wanted)
  if (wanted !== "asleep") {
    await tendPanel(now, contrast(), running)
    powerDueAt = Math.min(saveAt, lastPressAt + (wanted === "on" ? DIM_MS : SLEEP_MS))
  } else if (idle >= switchOffMs()) await switchOff()
  else powerDueAt = lastPressAt + switchOffMs()
  return panelWorks || !running
}
