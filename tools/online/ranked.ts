import { equal, match, ok } from "node:assert/strict"
import { LIMITS } from "../../server/limits"
import type { Build } from "../../sim/core/build"
import { KEY_NAMES } from "../../sim/core/controls"
import { CALM, STORMY } from "../../sim/core/wifi"
import { randomBelow } from "../../src/shell/random"
import { type GameState, Phase } from "../../src/shell/rules"
import { monkey } from "../soak/monkey"
import { Arena, besideServer, type Racer } from "./arena"
import { repeatableSeeds } from "./seeds"

/** Nothing here switches a handheld off, or leaves it alone until it sleeps. */
const LEFT_OUT = /^(restart|cut-)/
const LONGEST_WAIT_MS = 3000
const ROUND_MS = { least: 2000, most: 25_000 }
const RESULT_MS = 120_000

const stateOf = ({ handheld }: Racer): GameState => handheld.inspector.read<GameState>("activeState")

async function press(
  arena: Arena,
  racer: Racer,
  until: () => boolean,
  key: () => "right" | "down" | "pause" | undefined,
) {
  for (let tries = 0; !until(); tries++) {
    ok(tries < 600, `Stuck at:\n${racer.text}`)
    const next = key()
    if (next) await racer.tap(next)
    await arena.wait(200)
  }
}

/** Plays until the round is over or its time is up, and returns the panel's score. */
async function playOne(arena: Arena, racer: Racer, deeds: ReturnType<typeof monkey>, ms: number): Promise<number> {
  const { handheld } = racer
  const isInRound = (): boolean => !racer.screen.startsWith("online")
  let score = 0
  const pass = async (wait: number): Promise<void> => {
    for (let left = wait; left > 0 && isInRound(); left -= 10) {
      if (handheld.inspector.status.waiting) score = stateOf(racer).score
      await arena.wait(10)
    }
  }
  const end = handheld.time + ms
  while (handheld.time < end && isInRound() && racer.screen !== "end") {
    const deed = deeds.next().value
    if (typeof deed === "number") await pass(Math.min(deed, LONGEST_WAIT_MS))
    else if (!LEFT_OUT.test(deed)) handheld.apply(deed)
  }
  handheld.apply("plug")
  for (const key of KEY_NAMES) handheld.setKey(key, false)
  while (isInRound()) {
    await pass(300)
    // Otherwise the round may be over, and the key would answer the server's next menu.
    if (!handheld.inspector.status.waiting) continue
    if (racer.screen === "pause menu") await racer.tap(racer.text.includes("> End") ? "right" : "down")
    else if (isInRound() && stateOf(racer).phase <= Phase.Playing) handheld.apply("+pause")
    await pass(60)
    handheld.apply("-pause")
  }
  return score
}

/**
 * A monkey plays ranked rounds on the bytecode, with pauses, a faulty panel and a stormy network.
 * Fails unless the server's score is the panel's each time. Returns the scores.
 */
export function checkRankedRounds(build: Build, name: string, seed: number, rounds: number): Promise<number[]> {
  const quotas = { ...LIMITS.quotas, roundsByAccount: [rounds * 9, 1] as [number, number] }
  return besideServer({ games: build.games, drawSeed: repeatableSeeds(seed), limits: { quotas } }, async (server) => {
    const arena = new Arena(build, server)
    const racer = await arena.enter("Monkey", { seed, halfSpeed: seed % 3 === 0 }, CALM, { name })
    const [deeds, chance, scores] = [monkey(seed), { seed }, [] as number[]]
    const { id } = (await server.services.accounts.named("Monkey")) ?? { id: "" }
    try {
      await racer.tap("down")
      while (scores.length < rounds) {
        racer.wifi.weather = CALM
        await press(
          arena,
          racer,
          () => !racer.screen.startsWith("online"),
          () => (/> (Again|Free|Today's r)/.test(racer.text) ? "right" : undefined),
        )
        const round = await server.services.leaderboards.roundOf(id)
        racer.wifi.weather = STORMY
        const score = await playOne(arena, racer, deeds, ROUND_MS.least + randomBelow(chance, ROUND_MS.most))
        racer.wifi.weather = CALM
        await racer.shows("> Again", RESULT_MS)
        const stored = await server.services.leaderboards.roundOf(id)
        const where = `${name}, seed ${seed}, round ${scores.length + 1}:\n${racer.text}`
        equal(stored?.id, round?.id, where)
        match(stored?.ending ?? "", /over|left/, where)
        equal(stored?.score, score, where)
        scores.push(score)
      }
      return scores
    } finally {
      racer.wifi.hangUp()
    }
  })
}
