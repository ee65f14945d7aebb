import { join } from "node:path"
import { Command, InvalidArgumentError, Option } from "commander"
import envPaths from "env-paths"
import { DEFAULT_PORT } from "../src/console/link/protocol"
import type { Served } from "./served"

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new InvalidArgumentError("Give a whole number from 0 to 65535.")
}

function address(text: string): URL {
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url
  throw new InvalidArgumentError("Give an address with no path, such as https://games.example.org.")
}

const DATA = join(envPaths("snake-handheld", { suffix: "" }).data, "server")
const dataOption = (): Option => new Option("--data <folder>", "where the embedded database is kept").default(DATA)
const postgresOption = (description = "use PostgreSQL, not the embedded database"): Option =>
  new Option("--postgres <url>", description).env("SNAKE_POSTGRES")

/** `built` brings the build up to date. */
export function serveCommand(built: (options: never) => Promise<Served>): Command {
  return new Command("serve")
    .description("run the server for online play, with the web handheld")
    .option("--port <number>", "for the page, browsers and boards alike; 0 takes any free one", port, DEFAULT_PORT)
    .addOption(dataOption())
    .addOption(
      new Option("--invite <code>", "needed to sign up; names and results then need signing in").env("SNAKE_INVITE"),
    )
    .addOption(new Option("--open", "drop the invitation code of an earlier start").conflicts("invite"))
    .option("--host <address>", "where to listen; any but loopback needs --cert or --no-tls", "127.0.0.1")
    .option("--url <address>", "what people are told to open, if it is not this machine's name or address", address)
    .option("--cert <file>", "the TLS certificate with its chain, as PEM")
    .option("--key <file>", "its private key")
    .addOption(new Option("--no-tls", "open it to a network unencrypted").conflicts(["cert", "key"]))
    .option("--proxy <addresses...>", "the addresses or subnets of proxies whose X-Forwarded-For is believed")
    .option("--runtimes <folder>", "DeviceScript's runtimes for flashing, instead of downloading them once")
    .addOption(postgresOption())
    .addOption(new Option("--redis <url>", "act as one with other instances; needs --postgres").env("SNAKE_REDIS"))
    .action(async (options) => (await import("./serve")).serve({ ...options, ...(await built(options as never)) }))
}

/** For whoever runs a server. They need no build. */
export function adminCommands(): Command[] {
  const load = () => import("./admin/accounts")
  const accounts = new Command("accounts").description("look after a server's players, also while it runs")
  const subcommand = (usage: string, description: string, parent = accounts): Command =>
    parent.command(usage).description(description).addOption(dataOption()).addOption(postgresOption())
  subcommand("list", "show all accounts").action(async (options) => (await load()).list(options))
  subcommand("reset <name>", "end a password, unlink its handhelds, and print a link where its owner chooses a new one")
    .option("--url <address>", "the server's, if not the one that it was last started at", address)
    .action(async (name, options) => (await load()).reset(name, options))
  subcommand("rename <name> <new>", "give an account another name").action(async (name, next, options) =>
    (await load()).rename(name, next, options),
  )
  subcommand("delete <name>", "delete an account with its handhelds, results and games")
    .option("--yes", "do not ask first")
    .action(async (name, options) => (await load()).remove(name, options))

  const loadGames = () => import("./admin/games")
  const games = new Command("games").description("look after a server's gallery, also while it runs")
  subcommand("list", "show all published games, and which wait for approval", games).action(async (options) =>
    (await loadGames()).list(options),
  )
  subcommand(
    "approve <game> [version]",
    "show a game's latest version to all; with a version, only if that is still the latest",
    games,
  ).action(async (game, version, options) => (await loadGames()).approve(game, version, options))
  subcommand("remove <game>", "take a game and its tables out of the gallery", games)
    .option("--yes", "do not ask first")
    .action(async (game, options) => (await loadGames()).remove(game, options))

  const backup = new Command("backup")
    .description("write a whole, private copy of a server's embedded database, also while it runs")
    .argument("<file>")
    .addOption(dataOption())
    .addOption(postgresOption().hideHelp())
    .action(async (file, options) => (await import("./admin/backup")).backUp(file, options))
  const move = new Command("move-to-postgres")
    .description("copy a stopped server's embedded database into an empty PostgreSQL one")
    .addOption(dataOption())
    .addOption(postgresOption("the database to fill").makeOptionMandatory())
    .action(async (options) => (await import("./admin/move")).moveToPostgres(options))
  return [accounts, games, backup, move]
}
