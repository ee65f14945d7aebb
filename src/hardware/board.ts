import { _dcfgString, Control, type GPIOMode } from "@devicescript/core"

/** The longest that the runtime's timer takes: 49 days. */
const LONGEST_STANDBY_MS = 0xffffffff

export interface Pin {
  value: number
  setMode(mode: GPIOMode): void
}

/** @devsNative GPIO */
declare const GPIO: Record<"UP" | "RIGHT" | "DOWN" | "LEFT" | "OTHER" | "PAUSE" | "A" | "B" | "OLED_RESET", Pin>
/** By their labels in the flashed board file. Any may be missing. */
export const boardPins = GPIO

/** A text from the flashed board file. */
export function boardSetting(key: string): string {
  return _dcfgString(key as "url")
}

export const hasBattery = boardSetting("power") === "battery"

/** Deep sleep, which only RESET or the power switch end, with a full boot. */
export async function switchChipOff(): Promise<void> {
  await new Control("control[int:0]").standby(LONGEST_STANDBY_MS)
}
