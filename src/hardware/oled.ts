import * as ds from "@devicescript/core"
import { I2CDriver } from "@devicescript/drivers/src/driver"
import { boardPins } from "./board"
import { breathe, rest } from "./loop"
import { noteChange } from "./mirror"

const FIRST_ADDRESS = 0x3c
const LAST_ADDRESS = 0x3d
/** What a panel that cannot be read counts as: every bit set. */
const UNKNOWN = -1
const STATUS_OFF = 0x40
const SH1106_ID = 8
/** The status's low three bits, which are 0 on any SH1106. */
const SSD1306_BITS = 7
/** An SH1106 has 132 columns, and the glass shows the middle 128. */
const SH1106_MARGIN = 2
/** The datasheets ask for 3 and 10 microseconds, but some modules are said to need far longer. */
const RESET_MS = 10
const AFTER_RESET_MS = 100

export enum PanelType {
  Detect,
  Ssd1306,
  Sh1106,
}

/** It begins with a no-op, in case a write was cut short and the panel still waits for a command's argument. */
const SWITCH_OFF = hex`00 e3 ae`
const SET_UP = hex`
  00    // commands follow
  d5 80 // clock
  a8 3f // 64 rows
  d3 00 // no vertical offset
  40    // start at line 0
  da 12 // alternate COM pins
  d9 22 // pre-charge
  db 30 // deselect level
  a4    // show RAM
  a6    // not inverted
`
// An SH1106 lacks these, and needs none: it has page mode only, and its converter starts enabled.
const SET_UP_SSD1306 = hex`
  00
  2e    // no scrolling
  20 02 // page mode
  8d 14 // charge pump on
`

interface Natives {
  /** Returns 0 on success. */
  _i2cTransaction(address: number, written: Buffer, read?: Buffer): Promise<number>
}

/** Its one abstract method is never called, and a subclass would take 90 bytes of code. */
const OledBus = I2CDriver as unknown as new (address: number) => I2CDriver

/** In DeviceScript's own simulator, which has no I2C. */
export const simulated = ds.isSimulator()

/** What `OledBus` calls in the end. Play goes straight to it: the two wrappers between would add a fifth to a move. */
export const transact: Natives["_i2cTransaction"] = simulated ? noteChange : (ds as unknown as Natives)._i2cTransaction

const statusByte = Buffer.alloc(1)
/** Undefined on a board whose panel resets itself. */
const resetPin = boardPins.OLED_RESET
let oledBus: I2CDriver
let isSh1106: boolean
let canBeRead = true
/** Reads that a panel has refused, although it took the write just before. */
let refusedReads = 0

export let panelAddress = FIRST_ADDRESS
/** The column at which the glass begins. */
export let panelMargin = 0
/** False from a failed transfer until `connectPanel` succeeds; meanwhile nothing is sent. */
export let panelWorks: boolean
/** Its status tells when it has lost power. That of some clones does not. */
export let panelTellsStatus: boolean

export function losePanel(): void {
  panelWorks = false
}

async function sendCommands(bytes: Buffer): Promise<void> {
  if (simulated) return
  if (!panelWorks) return
  await breathe()
  try {
    await oledBus.writeBuf(bytes)
  } catch {
    panelWorks = false
  }
}

/**
 * Switches the panel off, if it is there. On a C3 or an S3 the transfer after a refused one stalls for a
 * second and fails, so only the second try counts.
 */
async function knock(): Promise<void> {
  panelWorks = false
  for (let tries = 0; tries < 2 && !panelWorks; tries++) {
    // Without a rest between them, the stalls would add up to the watchdog's limit.
    await rest(1)
    panelWorks = true
    await sendCommands(SWITCH_OFF)
  }
  await breathe()
}

async function readStatus(): Promise<number> {
  if (simulated || !panelWorks) return UNKNOWN
  // A read gives the status, not RAM, only after a control byte for commands.
  if (await transact(panelAddress, hex`00`)) panelWorks = false
  else if (canBeRead) {
    if (!(await transact(panelAddress, hex``, statusByte))) return statusByte[0]
    refusedReads++
    panelWorks = false
  }
  return UNKNOWN
}

/** Finds the panel and its chip, and leaves it switched off. Its RAM may be noise. */
export async function connectPanel(type: PanelType): Promise<void> {
  if (resetPin) {
    resetPin.setMode(ds.GPIOMode.OutputLow)
    await rest(RESET_MS)
    resetPin.setMode(ds.GPIOMode.OutputHigh)
    await rest(AFTER_RESET_MS)
  }
  // The address that worked last comes first, so that waking never waits on an address where nothing answers.
  for (let tries = 0; tries < 2; tries++) {
    oledBus = new OledBus(panelAddress)
    await knock()
    if (panelWorks) break
    panelAddress = panelAddress === FIRST_ADDRESS ? LAST_ADDRESS : FIRST_ADDRESS
    canBeRead = true
  }
  if (!panelWorks) {
    console.warn("No OLED answers at 0x3C or 0x3D; trying again")
    return
  }
  refusedReads = 0
  let status = await readStatus()
  if (refusedReads) {
    // Once may be a loose wire. A clone that refuses again is never asked any more.
    await knock()
    status = await readStatus()
    if (refusedReads > 1) {
      await knock()
      canBeRead = !panelWorks
    }
  }
  // Set-up goes by the chip's status, not by the Panel setting. So a wrong setting only shifts the picture.
  isSh1106 = (status & 15) === SH1106_ID
  // Some SH1106 lack the id, and look just like a clone of the SSD1306. So both get the SSD1306's commands.
  const seemsSh1106 = isSh1106 || (status & (STATUS_OFF | SSD1306_BITS)) === STATUS_OFF
  panelMargin = (type ? type === PanelType.Sh1106 : seemsSh1106) ? SH1106_MARGIN : 0
}

/** It may be repeated on a lit panel. */
export async function setUpPanel(upsideDown: number): Promise<void> {
  await sendCommands(SET_UP)
  if (!isSh1106) await sendCommands(SET_UP_SSD1306)
  await sendCommands(upsideDown ? hex`00 a0 c0` : hex`00 a1 c8`)
}

export async function lightPanel(contrast: number): Promise<void> {
  await sendCommands(Buffer.from([0, 0x81, contrast, 0xaf]))
  const status = await readStatus()
  // A clone may also answer 0 to every read.
  panelTellsStatus = !(status & STATUS_OFF) && (status !== 0 || panelMargin !== 0)
}

export async function darkenPanel(): Promise<void> {
  await sendCommands(SWITCH_OFF)
}

/** Notices a lit panel that is gone, or that lost power and came back blank. */
export async function checkPanel(): Promise<void> {
  const status = await readStatus()
  if (panelTellsStatus && status & STATUS_OFF) panelWorks = false
}
