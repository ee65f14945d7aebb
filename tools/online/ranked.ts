import { deepStrictEqual, match, ok } from "node:assert/strict"
import { LIMITS } from "../../server/limits"
import type { Scoring } from "../../server/ranked/scoring"
import type { Build } from "../../sim/core/build"
import { KEY_NAMES } from "../../sim/core/controls"
import { CALM, STORMY } from "../../sim/core/wifi"
import { wayToFood } from "../../sim/harness/games/snake/bot"
import { copyOf } from "../../sim/harness/subject"
import type { SnakeState } from "../../src/games/snake/rules/state"
import { randomBelow } from "../../src/shell/random"
import { type GameState, Phase } from "../../src/shell/rules"
import { servedFolder } from "../served"
import { type Deed, monkey } from "../soak/monkey"
import { Arena, besideServer, type Racer } from "./arena"
import { repeatableSeeds } from "./seeds"

/** Nothing here switches a handheld off, or leaves it alone until it sleeps. */
const LEFT_OUT = /^(restart|cut-)/
const LONGEST_WAIT_MS = 3000
const ROUND_MS = { least: 8000, most: 25_000 }
const RESULT_MS = 120_000
/** In Snake a bot and the monkey take turns, since the monkey alone hardly ever eats. */
const TURN_MS = { bot: 5000, monkey: 2000 }

/** For an instant between two rounds there is none. */
const stateOf = ({ handheld }: Racer): GameState => handheld.inspector.read<GameState>("activeState")
const isInRound = ({ screen }: Racer): boolean => !screen.startsWith("online")

/** Goes for the food, resumes a paused round, and now and then makes the pause gesture across its way. */
function botDeeds(racer: Racer, chance: { seed: number }): Deed[] {
  const state = stateOf(racer) as SnakeState
  const tap = (key: number): Deed[] => [`+${KEY_NAMES[key]}`, 50, `-${KEY_NAMES[key]}`, 50]
  if (racer.screen === "pause menu") return tap(KEY_NAMES.indexOf("pause"))
  if (!state) return [30]
  const way = wayToFood(state)
  if (state.phase === Phase.Waiting || (way !== state.aim && !state.turns)) return tap(way)
  const [one, other] = [KEY_NAMES[state.aim ^ 1], KEY_NAMES[state.aim ^ 3]]
  return randomBelow(chance, 150) ? [30] : [`+${one}`, 30, `+${other}`, 350, `-${one}`, `-${other}`, 100]
}

/** Plays until the round is over or its time is up. */
async function playOne(arena: Arena, racer: Racer, nextDeeds: () => Deed[], ms: number): Promise<void> {
  const { handheld } = racer
  const pass = async (wait: number): Promise<void> => {
    for (let left = wait; left > 0 && isInRound(racer); left -= 10) await arena.wait(10)
  }
  const end = handheld.time + ms
  while (handheld.time < end && isInRound(racer) && racer.screen !== "end") {
    for (const deed of nextDeeds()) {
      if (typeof deed === "number") await pass(Math.min(deed, LONGEST_WAIT_MS))
      else if (!LEFT_OUT.test(deed)) handheld.apply(deed)
    }
  }
  handheld.apply("plug")
  for (const key of KEY_NAMES) handheld.setKey(key, false)
  while (isInRound(racer)) {
    await pass(300)
    if (racer.screen === "pause menu") await racer.tap(racer.text.includes("> End") ? "right" : "down")
    else if (isInRound(racer) && stateOf(racer)?.phase <= Phase.Playing) await racer.tap("pause")
  }
}

async function beginOne(arena: Arena, racer: Racer): Promise<void> {
  for (let tries = 0; !isInRound(racer); tries++) {
    ok(tries < 600, `Stuck at:\n${racer.text}`)
    if (/> (Again|Free|Today's r)/.test(racer.text)) await racer.tap("right")
    await arena.wait(200)
  }
}

/**
 * A monkey plays ranked rounds on the bytecode, with pauses, a faulty panel and a stormy network. Fails unless the
 * server ends each in the handheld's very state, and tells that score. Returns the scores. The server builds a game of
 * one's own from its folder.
 */
export function checkRankedRounds(
  build: Build,
  name: string,
  seed: number,
  rounds: number,
  folders: string[] = [],
): Promise<number[]> {
  const quotas = { ...LIMITS.quotas, roundsByAccount: [rounds * 9, 1] as [number, number] }
  let onServer: Promise<GameState> | undefined
  const onScoring = (scoring: Scoring): void => {
    const { close } = scoring
    scoring.close = () => {
      onServer = scoring.readState()
      close()
    }
  }
  const settings = {
    games: build.games.filter(({ kind }) => kind === "built-in"),
    folders: folders.map(servedFolder),
    drawSeed: repeatableSeeds(seed),
    limits: { quotas },
    onScoring,
  }
  return besideServer(settings, async (server) => {
    const arena = new Arena(build, server)
    const racer = await arena.enter("Monkey", { seed, halfSpeed: seed % 3 === 0 }, CALM, { name })
    const { handheld } = racer
    const [deeds, chance, scores] = [monkey(seed), { seed }, [] as number[]]
    let onHandheld = stateOf(racer)
    handheld.trace((isCall) => {
      if (isCall && handheld.inspector.pendingCall().name === "endNotes") onHandheld = stateOf(racer)
    })
    try {
      await racer.tap("down")
      while (scores.length < rounds) {
        await beginOne(arena, racer)
        const begun = handheld.time
        const isBotsTurn = (): boolean =>
          name === "Snake" && (handheld.time - begun) % (TURN_MS.bot + TURN_MS.monkey) < TURN_MS.bot
        const nextDeeds = (): Deed[] => (isBotsTurn() ? botDeeds(racer, chance) : [deeds.next().value])
        racer.wifi.weather = STORMY
        await playOne(arena, racer, nextDeeds, ROUND_MS.least + randomBelow(chance, ROUND_MS.most))
        racer.wifi.weather = CALM
        await racer.shows("> Again", RESULT_MS)
        const where = `${name}, seed ${seed}, round ${scores.length + 1}:\n${racer.text}`
        match(racer.text, new RegExp(`^(Round over|You left) \\S+ ${onHandheld.score} `), where)
        deepStrictEqual({ where, ...copyOf((await onServer) as GameState) }, { where, ...copyOf(onHandheld) })
        scores.push(onHandheld.score)
      }
      return scores
    } finally {
      racer.wifi.hangUp()
    }
  })
}
