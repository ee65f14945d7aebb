import type { GameState } from "../shell/rules"

export type Screen =
  | "boot"
  | "notice"
  | "start"
  | "countdown"
  | "playing"
  | "end"
  | "pause menu"
  | "games"
  | "options"
  | "scores"
  | "controls"
  | "system"
  | "self-test"
  | "erase question"
  | "erased"
  | "online notice"
  | "online menu"
  | "online race"
  | "online pause"

export type Power = "on" | "dimmed" | "asleep" | "off"

/** What simulators, tests and benchmarks read from outside, as a debugger would. The firmware only writes it. */
export interface Status {
  /** Nothing is under way, and all that was drawn has been sent. */
  waiting: boolean
  screen: Screen
  power: Power
  panelLost?: boolean
  /** From choosing Online until leaving it. */
  online?: boolean
  /** During a race online. */
  seat?: GameState
}

export const consoleStatus: Status = { waiting: false, screen: "boot", power: "on" }
