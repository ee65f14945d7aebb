import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import { BOARDS } from "./paths"

const SUFFIX = ".board.json"
export const DEFAULT_BOARD = "snake_supermini"
export const ARROW_LABELS = ["UP", "DOWN", "LEFT", "RIGHT"] as const
const LABELS = [...ARROW_LABELS, "OTHER", "BUZZER"] as const
const BUS_KHZ = 400

interface ChipFacts {
  /** Where in flash the runtime's image begins. */
  flashOffset: number
  pins: number[]
  strapping: number[]
  flash: number[]
  usb: number[]
  /** These have no pull-up either. */
  inputOnly: number[]
}

const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, at) => first + at)

export const CHIPS: Record<string, ChipFacts> = {
  esp32c3: {
    flashOffset: 0,
    pins: range(0, 21),
    strapping: [2, 8, 9],
    flash: range(11, 17),
    usb: [18, 19],
    inputOnly: [],
  },
  esp32: {
    flashOffset: 0x1000,
    pins: [...range(0, 19), 21, 22, 23, 25, 26, 27, ...range(32, 39)],
    strapping: [0, 2, 5, 12, 15],
    flash: range(6, 11),
    usb: [1, 3],
    inputOnly: range(34, 39),
  },
}

export interface Board {
  id: string
  path: string
  devName: string
  archId: string
  i2c: { pinSDA: number; pinSCL: number; kHz: number }
  pins: Record<(typeof LABELS)[number], number>
  /** What is printed beside a GPIO, where that is not its number. */
  $silk?: Record<string, string>
}

function faultOfPin(chip: ChipFacts, label: string, gpio: number): string | undefined {
  if (!chip.pins.includes(gpio)) return "the chip has no such pin"
  if (chip.flash.includes(gpio)) return "it is wired to the flash chip"
  if (chip.usb.includes(gpio)) return "it carries the USB link"
  // OTHER is the BOOT button, which is on a strapping pin by design.
  if (chip.strapping.includes(gpio) && label !== "OTHER")
    return "it is a strapping pin, whose level at reset decides how the chip boots"
  if (chip.inputOnly.includes(gpio)) return /SDA|SCL|BUZZER/.test(label) ? "it is only an input" : "it has no pull-up"
  return undefined
}

/** All that would keep a board from working, a line each. */
export function faultsOfBoard(board: Board): string[] {
  const chip = CHIPS[board.archId]
  if (!chip) return [`archId must be ${Object.keys(CHIPS).join(" or ")}`]
  const faults = board.i2c?.kHz === BUS_KHZ ? [] : [`i2c.kHz must be ${BUS_KHZ}`]
  const wires = {
    SDA: board.i2c?.pinSDA,
    SCL: board.i2c?.pinSCL,
    ...Object.fromEntries(LABELS.map((label) => [label, board.pins?.[label]])),
  }
  const users = new Map<number, string>()
  for (const [label, gpio] of Object.entries(wires)) {
    if (typeof gpio !== "number") {
      faults.push(`the pin ${label} is missing`)
      continue
    }
    const fault = users.has(gpio) ? `it is already used by ${users.get(gpio)}` : faultOfPin(chip, label, gpio)
    if (fault) faults.push(`${label} cannot be on GPIO ${gpio}: ${fault}`)
    users.set(gpio, label)
  }
  return faults
}

/** Every board in a folder. A faulty one is an error. */
export function readBoards(folder = BOARDS): Board[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(SUFFIX))
  return names.sort().map((name) => {
    const path = join(folder, name)
    try {
      const board = {
        ...JSON.parse(legacyHookDecode(readFileSync(path), "utf-8")),
        id: name.slice(0, -SUFFIX.length),
        path,
      }
      const faults = faultsOfBoard(board)
      if (faults.length) throw new Error(faults.join("; "))
      return board
    } catch (error) {
      throw new Error(`boards/${name}: ${(error as Error).message}`)
    }
  })
}

export function findBoard(id: string): Board {
  const boards = readBoards()
  const board = boards.find((each) => each.id === id)
  if (!board)
    throw new Error(`There is no board "${id}". Use --board with one of: ${boards.map((each) => each.id).join(", ")}.`)
  return board
}
