import { join } from "node:path"
import { Command, InvalidArgumentError, Option } from "commander"
import envPaths from "env-paths"
import { DEFAULT_PORT } from "../src/console/link/protocol"

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new InvalidArgumentError("Give a whole number from 0 to 65535.")
}

function address(text: string): URL {
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url
  throw new InvalidArgumentError("Give an address with no path, such as https://games.example.org.")
}

/** `built` is asked once the build is up to date. */
export function serveCommand(built: () => { web: string }): Command {
  const data = join(envPaths("snake-handheld", { suffix: "" }).data, "server")
  return new Command("serve")
    .description("run the server for online play, with the web handheld")
    .option("--port <number>", "for the page, browsers and boards alike; 0 takes any free one", port, DEFAULT_PORT)
    .option("--data <folder>", "where the embedded database is kept", data)
    .option("--host <address>", "where to listen; any but loopback needs --cert or --no-tls", "127.0.0.1")
    .option("--url <address>", "what people are told to open, if it is not this machine's name or address", address)
    .option("--cert <file>", "the TLS certificate with its chain, as PEM")
    .option("--key <file>", "its private key")
    .addOption(new Option("--no-tls", "open it to a network unencrypted").conflicts(["cert", "key"]))
    .option("--proxy <addresses...>", "the addresses or subnets of proxies whose X-Forwarded-For is believed")
    .addOption(new Option("--postgres <url>", "use PostgreSQL, not the embedded database").env("SNAKE_POSTGRES"))
    .addOption(new Option("--redis <url>", "act as one with other instances; needs --postgres").env("SNAKE_REDIS"))
    .action(async (options) => (await import("./serve")).serve({ ...options, ...built() }))
}
