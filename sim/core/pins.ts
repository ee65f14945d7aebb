import type { BoardConfig } from "./board-config"
import { KEY_NAMES, type KeyName } from "./controls"

/** The runtime's modes: the low digit is the direction, and the high one the pull or the level. */
const MODE = { direction: 0x0f, input: 0x01, up: 0x10, down: 0x20 }
/** Clear of the pins that a built-in panel has. */
const FIRST_VIRTUAL_PIN = 1

export const isHigh = (mode: number): boolean => (mode & MODE.up) !== 0
const labelOf = (key: KeyName): string => `pins.${key.toUpperCase()}`

/** A board that names no buttons of its own has all eight. */
export function withButtons(config: BoardConfig): BoardConfig {
  if (labelOf("up") in config) return config
  return { ...Object.fromEntries(KEY_NAMES.map((key, place) => [labelOf(key), FIRST_VIRTUAL_PIN + place])), ...config }
}

/** The buttons, as switches between a pin and a rail. It holds only data, so that a snapshot can copy it. */
export class Pins {
  readonly closed = new Set<KeyName>()
  private readonly buttons = new Map<number, { key: KeyName; rail: number }>()
  private readonly modes = new Map<number, number>()

  constructor(config: BoardConfig) {
    for (const key of KEY_NAMES) {
      const rail = (key === "other" && config.otherTo) || config.buttonsTo
      if (labelOf(key) in config) this.buttons.set(Number(config[labelOf(key)]), { key, rail: Number(rail === "3V3") })
    }
  }

  powerUp(): void {
    this.modes.clear()
  }

  setMode(gpio: number, mode: number): void {
    this.modes.set(gpio, mode)
  }

  keyAt(gpio: number): KeyName | undefined {
    return this.buttons.get(gpio)?.key
  }

  /** An open switch leaves its pin to the pull, and without one to the `noise`. */
  read(gpio: number, noise: () => number): number | undefined {
    const mode = this.modes.get(gpio) ?? 0
    if ((mode & MODE.direction) !== MODE.input) return undefined
    const button = this.buttons.get(gpio)
    if (button && this.closed.has(button.key)) return button.rail
    return mode & MODE.up ? 1 : mode & MODE.down ? 0 : noise()
  }
}
