import * as ds from "@devicescript/core"
import { I2CDriver } from "@devicescript/drivers/src/driver"
import { Image } from "@devicescript/graphics"

const FIRST_ADDRESS = 0x3c
const LAST_ADDRESS = 0x3d
const UNKNOWN = -1
const STATUS_OFF = 0x40
const SH1106_ID = 8
/** The status's low three bits, which are 0 on any SH1106. */
const SSD1306_BITS = 7
/** An SH1106 has 132 columns, and the glass shows the middle 128. */
const SH1106_MARGIN = 2

export enum PanelType {
  Detect,
  Ssd1306,
  Sh1106,
}

const SET_UP = hex`
  00    // commands follow
  e3    // does nothing, unless a write that was cut short has left a command without its argument
  ae    // off, until RAM holds a picture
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

interface NativeI2c {
  /** Returns 0 on success. */
  _i2cTransaction(address: number, written: Buffer, read?: Buffer): Promise<number>
}

class OledBus extends I2CDriver {
  protected async initDriver(): Promise<void> {}
}

const simulated = ds.isSimulator()
let oledBus: OledBus
let panelAddress = FIRST_ADDRESS
let margin = 0
let statusIsReliable = false

/** A command stream: page, then the column's high and low nibble. */
const pointerCommands = Buffer.alloc(4)
const statusByte = Buffer.alloc(1)
/** Short runs have their packets ready, by length; place 0 takes any other. */
const READY_PACKETS = 8
const packets: Buffer[] = []
/** For each packet, the `drawImage` of an image laid over its data. */
const drawIntoPacket: Image["drawImage"][] = []

function preparePacket(place: number, count: number): void {
  const packet = Buffer.alloc(count + 1)
  packet[0] = 0x40
  packets[place] = packet
  drawIntoPacket[place] = Image.alloc(count, 8, 1, packet, 1).drawImage
}

for (let count = 1; count <= READY_PACKETS; count++) preparePacket(count, count)

// What `OledBus` calls in the end. What happens during play goes straight to it: the two
// wrappers between would add a fifth to the cost of a move.
const transact = (ds as unknown as NativeI2c)._i2cTransaction

/** False from a failed transfer until `connectPanel` succeeds; meanwhile nothing is sent. */
export let panelWorks = false

async function sendCommands(bytes: Buffer): Promise<void> {
  if (simulated || !panelWorks) return
  try {
    await oledBus.writeBuf(bytes)
  } catch {
    panelWorks = false
  }
}

/** UNKNOWN, which has every bit set, for a panel that cannot be read. Some clones cannot. */
async function readStatus(): Promise<number> {
  if (simulated || !panelWorks) return UNKNOWN
  // A read gives the status, not RAM, only after a control byte for commands.
  if (await transact(panelAddress, hex`00`)) panelWorks = false
  else if (!(await transact(panelAddress, hex``, statusByte))) return statusByte[0]
  return UNKNOWN
}

/** Finds the panel and sets it up, switched off. Its RAM may be noise. */
export async function connectPanel(type: PanelType, upsideDown: number): Promise<void> {
  panelWorks = false
  for (let address = FIRST_ADDRESS; address <= LAST_ADDRESS && !panelWorks; address++) {
    panelAddress = address
    oledBus = new OledBus(address)
    panelWorks = true
    await sendCommands(SET_UP)
  }
  if (!panelWorks) console.warn("No OLED answers at 0x3C or 0x3D; trying again")
  // Set-up follows the chip's own word, so a wrong setting can shift the picture but not blank it.
  const status = await readStatus()
  const isSh1106 = (status & 15) === SH1106_ID
  if (!isSh1106) await sendCommands(SET_UP_SSD1306)
  // Some SH1106 lack the id. So might a clone of the SSD1306, which is why they get its commands.
  const seemsSh1106 = isSh1106 || (status & (STATUS_OFF | SSD1306_BITS)) === STATUS_OFF
  margin = (type ? type === PanelType.Sh1106 : seemsSh1106) ? SH1106_MARGIN : 0
  await sendCommands(upsideDown ? hex`00 a0 c0` : hex`00 a1 c8`)
}

export async function lightPanel(contrast: number): Promise<void> {
  await sendCommands(Buffer.from([0, 0x81, contrast, 0xaf]))
  statusIsReliable = !((await readStatus()) & STATUS_OFF)
}

export async function darkenPanel(): Promise<void> {
  await sendCommands(hex`00 ae`)
}

/** Notices a lit panel that is gone, or that lost power and came back blank. */
export async function checkPanel(): Promise<void> {
  const status = await readStatus()
  if (statusIsReliable && status & STATUS_OFF) panelWorks = false
}

/**
 * Sends some columns of one page of the frame, and returns the packet: a control byte,
 * then them. Each run sets the panel's pointer afresh, so a failed write cannot misplace a later one.
 */
export async function sendRun(frame: Image, page: number, x: number, count: number): Promise<Buffer> {
  if (count > READY_PACKETS) {
    preparePacket(0, count)
    count = 0
  }
  const packet = packets[count]
  drawIntoPacket[count](frame, -x, -8 * page)
  x += margin
  pointerCommands[1] = 0xb0 | page
  pointerCommands[2] = 0x10 | (x >> 4)
  pointerCommands[3] = x & 15
  if (simulated) return packet
  if (!panelWorks) return packet
  if (await transact(panelAddress, pointerCommands)) panelWorks = false
  else if (await transact(panelAddress, packet)) panelWorks = false
  return packet
}
