import { doesNotMatch } from "node:assert"
import { LIMITS } from "../../server/limits"
import { withServer } from "../../sim/core/board-config"
import type { Build } from "../../sim/core/build"
import { KEY_NAMES } from "../../sim/core/controls"
import { type Handheld, STEP_MS } from "../../sim/core/handheld"
import type { Setup } from "../../sim/core/setup"
import { BUSY, STORMY, Wifi } from "../../sim/core/wifi"
import { navigator } from "../../sim/harness/games/navigator/index"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { Sight } from "../../sim/harness/sight"
import type { Subject } from "../../sim/harness/subject"
import { dialFromNode } from "../../sim/terminal/dial"
import { Command } from "../../src/games/navigator/rules/state"
import { randomBelow } from "../../src/shell/random"
import { addressOf, besideServer, linkedSecret, withLink } from "../online/arena"
import { Client } from "../online/client"
import { repeatableSeeds } from "../online/seeds"
import type { Episode } from "./episode"
import { type Deed, monkey } from "./monkey"

const OPPONENTS = ["Ann", "Bob"]
const OPPONENT_MS = 400
const COMMANDS = [Command.Act, Command.Act, Command.TurnLeft, Command.TurnRight, Command.Paper, Command.Leave]
/** The Wi-Fi goes away before one in so many deeds, and comes back before one in fewer. */
const OUTAGE = { begins: 2000, ends: 150 }
/** What the panel says when one end could not read the other. */
const MISUNDERSTOOD = /No game server|Disconnected|Cannot show/
/** The server counts these by the wall clock, which virtual hours outrun. */
const NO_QUOTA: [number, number] = [1_000_000, 1]

const tap = (key: string): Deed[] => [`+${key}`, 50, `-${key}`, 100] as Deed[]

/** The monkey, but offline it only makes its way to Online, and now and then it loses its Wi-Fi. */
function* monkeyOnline(handheld: Handheld): Generator<Deed> {
  const chance = { seed: ~handheld.setup.seed }
  const sight = new Sight(handheld)
  for (const deed of monkey(handheld.setup.seed)) {
    const { inspector, socket } = handheld
    if (!randomBelow(chance, socket.hasWifi ? OUTAGE.begins : OUTAGE.ends))
      yield socket.hasWifi ? "wifi-off" : "wifi-on"
    const { online, screen } = inspector.status
    if (online || !String(deed).startsWith("+")) yield deed
    else yield* tap(screen !== "pause menu" ? "pause" : sight.rows.includes("> Online") ? "right" : "down")
  }
}

/** A ranked round is the one screen that the pause key does not lead out of. */
function* leaveRound(handheld: Handheld): Generator<Deed> {
  const sight = new Sight(handheld)
  yield* ["plug", ...KEY_NAMES.map((key): Deed => `-${key}`), 7000]
  for (let tries = 0; tries < 30; tries++) {
    const { online, screen } = handheld.inspector.status
    if (!online || screen.startsWith("online")) return
    yield* [...tap(screen !== "pause menu" ? "pause" : sight.rows[1]?.startsWith(">") ? "right" : "down"), 1000]
  }
}

/** Hosts a game, starts it as soon as someone joins, and stumbles through it. */
function playOpponent(client: Client, chance: { seed: number }): void {
  const title = client.menu?.title ?? ""
  if (client.view) client.command(COMMANDS[randomBelow(chance, COMMANDS.length)])
  else if (title.startsWith("Online")) client.choose("Create")
  else if (title.startsWith("You are out")) client.back()
  else if (title) client.answer(title.includes("How hard?") ? randomBelow(chance, 3) : 0)
}

/** Runs an episode against a real server, on a bad network. It has saves of its own, which begin in a game that is played online. */
export function runOnline(
  build: Build,
  setup: Partial<Setup> & { seed: number },
  ms: number,
  begin: (setup: Partial<Setup>) => Episode,
): Promise<void> {
  const chance = { seed: setup.seed }
  const quotas = {
    ...LIMITS.quotas,
    seatsByAccount: NO_QUOTA,
    roundsByAccount: NO_QUOTA,
    codesShownByAddress: NO_QUOTA,
  }
  return besideServer({ drawSeed: repeatableSeeds(setup.seed), limits: { quotas } }, async (server) => {
    const games = [navigator, ...build.games.filter(({ ranked }) => ranked)]
    const inGame = playBytecode(build, { name: games[setup.seed % games.length].name } as Subject)
    inGame.settle()
    const saves = await withLink(inGame.handheld.saves, server, "Monkey")
    const episode = begin({ ...setup, saves, config: { ...setup.config, ...withServer(addressOf(server)) } })
    const { handheld } = episode
    const sight = new Sight(handheld)
    const wifi = new Wifi(handheld, dialFromNode, setup.seed % 2 ? BUSY : STORMY)
    const opponents: Client[] = []
    for (const name of OPPONENTS)
      opponents.push(new Client({ port: server.port, secret: await linkedSecret(server, name) }))
    try {
      for (const _ of episode.steps(monkeyOnline(handheld), ms)) {
        await server.clock.pass(STEP_MS)
        if (handheld.time % OPPONENT_MS) continue
        for (const client of opponents) playOpponent(client, chance)
        if (handheld.inspector.status.screen === "online notice") doesNotMatch(sight.status, MISUNDERSTOOD)
        if (handheld.inspector.status.screen === "online menu") doesNotMatch(sight.status, /^Refused/)
      }
      // Without a network, the pause key leads all the way back.
      handheld.apply("wifi-off")
      for (const _ of episode.steps(leaveRound(handheld), Number.POSITIVE_INFINITY));
      episode.finish()
    } finally {
      wifi.hangUp()
      for (const client of opponents) client.hangUp()
    }
  })
}
