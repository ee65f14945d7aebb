import { randomInt } from "node:crypto"
import { join } from "node:path"
import { Command, InvalidArgumentError, Option } from "commander"
import { STARTERS } from "../builder/project"
import { version } from "../package.json"
import { adminCommands, serveCommand } from "../server/command"
import { CHIPS } from "../sim/core/panel"
import { DEFAULT_LOOK, PALETTES } from "../sim/core/picture"
import { ADDRESSES, MAX_SEED } from "../sim/core/replay"
import { parseServerAddress } from "../sim/core/server-address"
import { playInTerminal } from "../sim/terminal/play"
import { checkOutput, DEFAULT_SAVES_FILE } from "../sim/terminal/saves-file"
import { DEFAULT_PORT } from "../src/console/link/protocol"
import { choose, foldersOf } from "./build/choice"
import { buildFirmware, buildPackage, buildWeb, describeCosts, describeWarnings } from "./build/index"
import { boardCommands } from "./flash/commands"
import { buildFolder, loadBuild } from "./load-build"
import { DIST, IS_CHECKOUT } from "./paths"
import { replay } from "./replay"
import { copyWeb, serveWeb } from "./web/serve"

/** Where `serve` listens unless told otherwise. */
const OWN_SERVER = `127.0.0.1:${DEFAULT_PORT}`
const WEB_PORT = 8377

/** A parser of numbers for an option. */
export function between(low: number, high: number, step: "whole" | "any" = "whole"): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN
    if (value >= low && value <= high && (step === "any" || Number.isInteger(value))) return value
    throw new InvalidArgumentError(`Give a ${step === "any" ? "" : "whole "}number from ${low} to ${high}.`)
  }
}

export const PORT = between(0, 65_535)

function withBuildOptions(command: Command): void {
  command
    .option("--games <list>", "built-in games by id, and others by folder, such as snake,.,../friend", (list) =>
      list.split(",").flatMap((word) => word.trim() || []),
    )
    .option("--no-online", "leave online play out, which frees about 6 KB")
}

/** Takes its choices in any case. */
function choice(flags: string, description: string, choices: readonly string[], usual = choices[0]): Option {
  const option = new Option(flags, description).choices(choices).default(usual)
  const check = option.parseArg as (text: string) => string
  return option.argParser((text) => check(text.toLowerCase()))
}

export function createProgram(): Command {
  const program = new Command("snake-handheld").description("Games for a home-made ESP32 handheld.").version(version)
  const needsFirmware = (command: Command): Promise<void> => buildFirmware(command.opts())
  const seconds = between(0, 86_400, "any")

  program
    .command("play", { isDefault: true })
    .description("play in the terminal")
    .option("--game <id>", "start in this game (default: the last one played, or that of this folder)")
    .option("--seed <number>", "fixes all chance (default: random)", between(0, MAX_SEED))
    .addOption(choice("--panel <chip>", "the OLED's controller", CHIPS))
    .addOption(choice("--address <hex>", "its I2C address", ADDRESSES))
    .option("--saves <file>", "where scores, settings and paused games are kept", DEFAULT_SAVES_FILE)
    .option("--server <address>", "for online play; it is called only when you choose that", OWN_SERVER)
    .option("--record <file>", "write the run as a replay on leaving")
    // Being the default command, it is handed any mistyped one.
    .allowExcessArguments()
    .hook("preAction", ({ args }) => {
      if (args.length) program.error(`error: unknown command '${args[0]}' (--help lists the commands)`)
    })
    .hook("preAction", needsFirmware)
    .action(({ seed = randomInt(MAX_SEED), panel, address, saves, record, game, server, games }) => {
      if (choose({ games }).builtIn === "those that fit") game ??= loadBuild().games[0].id
      if (record) checkOutput(record, { "the saves file": saves })
      const setup = { seed, chip: panel, address: Number(address) }
      return playInTerminal(loadBuild(), { setup, savesFile: saves, record, game, server: parseServerAddress(server) })
    })

  program
    .command("web")
    .description("play in a browser, served on loopback only")
    .option("--port <number>", "0 takes any free one", PORT, WEB_PORT)
    .option("--out <folder>", "write the page as static files instead")
    .action(async ({ port, out, ...options }) => {
      if (!out && (IS_CHECKOUT || foldersOf(choose(options)).length)) {
        return (await import("./web/workbench")).serveWorkbench(port, options)
      }
      await buildWeb(options)
      if (!out) return console.log(`The handheld is at ${await serveWeb(port)} (Ctrl+C stops it)`)
      copyWeb(out)
      console.log(`Open ${join(out, "index.html")} in a browser; it needs no server and no network.`)
    })

  program.addCommand(serveCommand(async (options) => (await import("./served")).buildForServer(options)))

  program
    .command("replay <file>")
    .description("show a replay; needs no terminal and touches no saves")
    .option("--keys", "run its keys on this firmware, and say when the pictures first differ from those recorded")
    .option("--png <file>", "write the last frame")
    .option("--gif <file>", "write an animation")
    .option("--text [file]", "write the last frame as text (the default, to standard output)")
    .option("--from <seconds>", "where the animation begins", seconds)
    .option("--to <seconds>", "stop here", seconds)
    .option("--scale <number>", "size of a pixel", between(1, 16), DEFAULT_LOOK.scale)
    .addOption(choice("--colours <name>", "the panel's", Object.keys(PALETTES), DEFAULT_LOOK.colours))
    .hook("preAction", needsFirmware)
    .action(replay)

  for (const command of boardCommands(needsFirmware)) program.addCommand(command)

  program
    .command("new <name>")
    .description("make a folder with a small game of your own, ready to play, test, debug and flash")
    .addOption(choice("--from <starter>", "the game to begin with", STARTERS))
    .action(async (name, { from }) => (await import("./project/new")).newProject(name, from))

  program
    .command("build")
    .description("build, and say what each game costs and how much room is left")
    .action(async (options) => {
      await buildWeb(options)
      if (IS_CHECKOUT && buildFolder() === DIST) await buildPackage()
      if (describeWarnings()) console.error(describeWarnings())
      console.log(describeCosts())
    })

  program
    .command("test [filters...]")
    .description("run the tests in the games' folders, or only the files whose names have these words")
    .hook("preAction", needsFirmware)
    .action(async (filters, options) =>
      (await import("./project/run-tests")).runTests(foldersOf(choose(options)), buildFolder(), filters),
    )

  program
    .command("debug")
    .description("run DeviceScript's own simulator, its debug adapter and a page for it; what F5 runs")
    .option("--port <number>", "of the page; 0 takes any free one", PORT, 8379)
    .option("--adapter-port <number>", "of the debug adapter", PORT, 8380)
    .action(async (options) => (await import("./debug/index")).serveDebugger(options))

  for (const command of program.commands) if (!["board", "new"].includes(command.name())) withBuildOptions(command)
  for (const command of adminCommands()) program.addCommand(command)
  return program
}
