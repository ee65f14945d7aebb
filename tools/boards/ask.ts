import { randomInt } from "node:crypto"
import { existsSync } from "node:fs"
import { basename } from "node:path"
import { pathToFileURL } from "node:url"
import { confirm, number, select } from "@inquirer/prompts"
import { checkWritable, replaceFile } from "../../sim/terminal/files"
import { ARCH_IDS, CHIPS, type Chip, faultOfPin, type Use } from "./chips"
import { findBoard, SCHEMA_FILE } from "./files"
import { ARROWS, type Board, checkBoard } from "./schema"
import { wiringPicture, wiringTable } from "./wiring"

const OWN_PRODUCT_IDS = [0x30000000, 0x40000000] as const

const PANELS = [
  { name: "128x64, on I2C: four pins, or part of the board", value: "" },
  {
    name: "128x64, on SPI: seven pins",
    value: "The games need I2C. Most such modules can be changed to it by moving resistors; docs/building.md says how.",
  },
  { name: "128x32, 72x40 or another size", value: "The games need all of 128x64 pixels, so this panel does not fit." },
]

async function askForBoard(devName: string): Promise<Board> {
  const misfit = await select({ message: "The OLED is", choices: PANELS })
  if (misfit) throw new Error(`${misfit} No file was written.`)
  const archId = await select({ message: "Chip", choices: ARCH_IDS.map((id) => ({ name: CHIPS[id].name, value: id })) })
  const chip: Chip = CHIPS[archId]
  const taken = new Map<number, string>()
  const pin = async (name: string, use: Use, required = false): Promise<number | undefined> => {
    const gpio = await number({
      message: `GPIO of ${name}${required ? "" : " (Enter for none)"}`,
      required,
      validate: (each) =>
        each === undefined ||
        (taken.has(each) ? `${taken.get(each)} has it` : (faultOfPin(chip, each, use, true) ?? true)),
    })
    if (gpio !== undefined) taken.set(gpio, name)
    return gpio
  }

  const oled: Board["oled"] = {}
  if (await confirm({ message: "Is the OLED part of the board?", default: false })) {
    oled.builtIn = true
    oled.reset = await pin("its reset", "output")
    oled.power = await pin("its power switch, often called Vext", "output")
    if (oled.power !== undefined) oled.powerOn = await select({ message: "On is", choices: ["low", "high"] as const })
  }
  const bus = oled.power === undefined ? "bus" : "switched bus"
  const i2c = { pinSDA: await pin("SDA", bus, true), pinSCL: await pin("SCL", bus, true) }
  const buttonsTo = await select<"GND" | "3V3">({ message: "The buttons' other legs go to", choices: ["GND", "3V3"] })
  const pins: Record<string, number | undefined> = {}
  for (const arrow of ARROWS) pins[arrow] = await pin(arrow, `button to ${buttonsTo}`, true)
  for (const extra of ["A", "B", "PAUSE"]) pins[extra] = await pin(extra, `button to ${buttonsTo}`)
  pins.BUZZER = await pin("the buzzer", "buzzer")
  if (!taken.has(chip.bootButton)) pins.OTHER = chip.bootButton
  return checkBoard({
    $schema: pathToFileURL(SCHEMA_FILE).href,
    devName,
    archId,
    productId: `0x${randomInt(...OWN_PRODUCT_IDS).toString(16)}`,
    i2c,
    pins,
    buttonsTo,
    // The picture then shows where they go.
    pullResistors: chip.inputOnly.some((gpio) => taken.has(gpio)) || undefined,
    oled: oled.builtIn ? oled : undefined,
    battery: await confirm({ message: "Does it run on a battery?", default: false }),
  })
}

/** Writes a board file from the user's answers, or checks one that is there, and draws its wiring. */
export async function describeBoard(file: string): Promise<void> {
  const stem = file.replace(/(\.board)?\.json$/i, "")
  const picture = `${stem}.svg`
  checkWritable(picture)
  if (!existsSync(file)) {
    if (!process.stdin.isTTY)
      throw new Error(`There is no ${file} to check, and no terminal in which to ask for its pins.`)
    replaceFile(file, `${JSON.stringify(await askForBoard(basename(stem).slice(0, 60) || "Handheld"), undefined, 2)}\n`)
  }
  const board = findBoard(file)
  replaceFile(picture, wiringPicture(board))
  console.log(`\n${wiringTable(board)}\n\n${picture} shows this. To install the games: flash --board ${file}`)
}
