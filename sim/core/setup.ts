import type { BoardConfig } from "./board-config"
import type { PanelSetup } from "./bus"
import type { Saves } from "./saves"

/** With the events, this fixes a whole run. */
export interface Setup extends PanelSetup {
  seed: number
  buzzer: boolean
  /** The runtime collects garbage at every allocation, which shows objects freed too early. Very slow. */
  gcStress: boolean
  /** Millions of the runtime's instructions a second. */
  mips: number
  /** The processor runs at half its modelled speed. */
  halfSpeed: boolean
  /** What the board file says, beyond that of the virtual board. */
  config: BoardConfig
  saves: Saves
}

export const USUAL_SETUP: Setup = {
  seed: 1,
  chip: "ssd1306",
  address: 0x3c,
  readable: true,
  builtIn: false,
  stalls: true,
  buzzer: true,
  gcStress: false,
  mips: 60,
  halfSpeed: false,
  config: {},
  saves: {},
}
