// What a game's tests import as "snake-handheld/test".

import { describe, test } from "vitest"
import type { Setup } from "../../sim/core/setup"
import { CONFORMANCE } from "../../sim/harness/conformance"
import { type BytecodePlay, playBytecode } from "../../sim/harness/on-bytecode"
import { playRules } from "../../sim/harness/on-rules"
import type { Play } from "../../sim/harness/play"
import type { Start } from "../../sim/harness/start"
import type { Subject } from "../../sim/harness/subject"
import type { GameState } from "../../src/shell/rules"
import { loadBuild } from "../load-build"
import { checkOrBlamePace } from "./pace"

export { describe, expect, test } from "vitest"
export { toText } from "../../sim/core/picture"
export { toPng } from "../../sim/core/png"

const gameNamed = (name: string) => loadBuild().games.find((game) => game.name === name)

export function onRules<State extends GameState, Extra>(
  subject: Subject<State, Extra>,
  start?: Start,
): Play<State, Extra> {
  return playRules(subject, start, gameNamed(subject.name)?.options)
}

export function onBytecode<State extends GameState, Extra>(
  subject: Subject<State, Extra>,
  start?: Start & Partial<Setup>,
): BytecodePlay<State, Extra> {
  return playBytecode(loadBuild(), subject, start)
}

/** For `test.each`, so that one test runs on both. */
export const BOTH: [string, typeof onRules][] = [
  ["the rules", onRules],
  ["the bytecode", onBytecode],
]

/** Adds the tests of what the console expects of any game. */
export function testConformance(name: string): void {
  describe(`conformance of ${name}`, () => {
    test.for(Object.entries(CONFORMANCE))("%s", ([, check], { skip }) => {
      const game = gameNamed(name)
      if (!game) throw new Error(`This build has no game ${name}`)
      const whyNot = checkOrBlamePace(check, loadBuild(), game)
      if (whyNot) skip(String(whyNot))
    })
  })
}
