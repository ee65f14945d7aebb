import { randomInt } from "node:crypto"
import { Command, InvalidArgumentError, Option } from "commander"
import { version } from "../package.json"
import { CHIPS } from "../sim/core/panel"
import { DEFAULT_LOOK, PALETTES } from "../sim/core/picture"
import { ADDRESSES, MAX_SEED } from "../sim/core/replay"
import { playInTerminal } from "../sim/terminal/play"
import { DEFAULT_SAVES_FILE } from "../sim/terminal/saves-file"
import { DEFAULT_BOARD, findBoard } from "./boards"
import { flash } from "./flash/flash"
import { writeImage } from "./flash/image"
import { loadBuild } from "./load-build"
import { checkWritable } from "./output"
import { replay } from "./replay"
import { copyWeb, type Route, serveWeb } from "./web/serve"

/** What only a checkout can do; an installed package is already built. */
export interface Sources {
  buildFirmware(): Promise<void>
  buildWeb(): Promise<void>
  watch(): Promise<Route>
}

const WEB_PORT = 8377

/** A parser of numbers for an option. */
export function between(low: number, high: number, step: "whole" | "any" = "whole"): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN
    if (value >= low && value <= high && (step === "any" || Number.isInteger(value))) return value
    throw new InvalidArgumentError(`Give a ${step === "any" ? "" : "whole "}number from ${low} to ${high}.`)
  }
}

export function createProgram(sources?: Sources): Command {
  const program = new Command("snake-handheld").description("Games for a home-made ESP32 handheld.").version(version)
  const needsFirmware = async (): Promise<void> => sources?.buildFirmware()
  const boardCommand = (name: string): Command =>
    program
      .command(name)
      .option("--board <id>", "a file's name in boards/", DEFAULT_BOARD)
      .option("--runtime <file>", "the chip's bare DeviceScript runtime, instead of downloading it")
      .hook("preAction", needsFirmware)
  const seconds = between(0, 86_400, "any")

  program
    .command("play", { isDefault: true })
    .description("play in the terminal")
    .option("--seed <number>", "fixes all chance (default: random)", between(0, MAX_SEED))
    .addOption(new Option("--panel <chip>", "the OLED's controller").choices(CHIPS).default(CHIPS[0]))
    .addOption(new Option("--address <hex>", "its I2C address").choices(ADDRESSES).default(ADDRESSES[0]))
    .option("--saves <file>", "where scores, settings and paused games are kept", DEFAULT_SAVES_FILE)
    .option("--record <file>", "write the run as a replay on leaving")
    // Being the default command, it is handed any mistyped one.
    .allowExcessArguments()
    .hook("preAction", ({ args }) => {
      if (args.length) program.error(`error: unknown command '${args[0]}' (--help lists the commands)`)
    })
    .hook("preAction", needsFirmware)
    .action(({ seed = randomInt(MAX_SEED), panel, address, saves, record }) => {
      if (record) checkWritable(record)
      const setup = { seed, chip: panel, address: Number(address) }
      return playInTerminal(loadBuild(), { setup, savesFile: saves, record })
    })

  program
    .command("web")
    .description("play in a browser, served on loopback only")
    .option("--port <number>", "0 takes any free one", between(0, 65_535), WEB_PORT)
    .option("--out <folder>", "write the page as static files instead")
    .action(async ({ port, out }) => {
      if (!out) return serveWeb(port, await sources?.watch())
      await sources?.buildWeb()
      copyWeb(out)
    })

  program
    .command("replay <file>")
    .description("run a replay; needs no terminal and touches no saves")
    .option("--png <file>", "write the last frame")
    .option("--gif <file>", "write an animation")
    .option("--text [file]", "write the last frame as text (the default, to standard output)")
    .option("--from <seconds>", "where the animation begins", seconds)
    .option("--to <seconds>", "stop here", seconds)
    .option("--scale <number>", "size of a pixel", between(1, 16), DEFAULT_LOOK.scale)
    .addOption(
      new Option("--colours <name>", "the panel's").choices(Object.keys(PALETTES)).default(DEFAULT_LOOK.colours),
    )
    .hook("preAction", needsFirmware)
    .action(replay)

  boardCommand("flash")
    .description("install or update a board, keeping its saves")
    .option("--port <path>", "the board's serial port (default: search)")
    .option("--esptool <path>", "Espressif's flash tool (default: search)")
    .action((options) => flash(findBoard(options.board), options))

  boardCommand("image")
    .description("make one factory image for a blank board")
    .requiredOption("--out <file>", "where to write it")
    .action((options) => writeImage(findBoard(options.board), options))

  return program
}
