import type { BoardConfig } from "../../sim/core/board-config"
import { type Board, BUS_KHZ, BUTTONS, checkBoard, useOfButton } from "./schema"

// A board file as the runtime and the firmware read it, and the way back.

/** Without it, an S3 gives its log only on its native USB. */
const S3_UART_TX = 43

const defined = (entries: Record<string, number | string | undefined>): BoardConfig =>
  Object.fromEntries(Object.entries(entries).filter(([, value]) => value !== undefined)) as BoardConfig

export function configOf(board: Board): BoardConfig {
  const { devName, archId, productId, i2c, pins, oled, buttonsTo, pullResistors, battery } = board
  const usedPins = [...Object.values(pins), ...Object.values(i2c), oled?.reset, oled?.power]
  return defined({
    devName,
    archId,
    productId: Number(productId),
    "i2c.pinSDA": i2c.pinSDA,
    "i2c.pinSCL": i2c.pinSCL,
    "i2c.kHz": BUS_KHZ,
    ...Object.fromEntries(Object.entries(pins).map(([label, gpio]) => [`pins.${label}`, gpio])),
    "pins.OLED_RESET": oled?.reset,
    "pins.OLED_POWER": oled?.power,
    // The runtime sets this level before it starts the bus, whose pull-ups may hang on that supply.
    "sPin.OLED_POWER": oled?.power === undefined ? undefined : Number(oled.powerOn === "high"),
    "log.pinTX": archId === "esp32s3" && !usedPins.includes(S3_UART_TX) ? S3_UART_TX : undefined,
    buzzer: pins.BUZZER === undefined ? "none" : undefined,
    power: battery ? "battery" : undefined,
    buttonsTo,
    pullResistors: pullResistors ? 1 : undefined,
    otherTo: buttonsTo === "3V3" && useOfButton(board, "OTHER") === "button to GND" ? "GND" : undefined,
  })
}

/** What a board says that it is. Undefined unless it was flashed as a handheld. */
export function boardIn(config: BoardConfig): Board | undefined {
  const pins = defined(Object.fromEntries([...BUTTONS, "BUZZER"].map((label) => [label, config[`pins.${label}`]])))
  const oled = defined({
    reset: config["pins.OLED_RESET"],
    power: config["pins.OLED_POWER"],
    powerOn: config["sPin.OLED_POWER"] ? "high" : undefined,
  })
  try {
    return checkBoard({
      ...defined({ devName: config.devName, archId: config.archId, buttonsTo: config.buttonsTo }),
      productId: Number(config.productId) >>> 0,
      i2c: { pinSDA: config["i2c.pinSDA"], pinSCL: config["i2c.pinSCL"] },
      pins,
      oled,
      pullResistors: Boolean(config.pullResistors),
      battery: config.power === "battery",
    })
  } catch {
    return undefined
  }
}
