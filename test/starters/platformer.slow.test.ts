import { setImmediate } from "node:timers/promises"
import { expect, test } from "vitest"
import { Phase } from "../../src/shell/rules"
import { holdOnly, started } from "./support"

const TILE = 8
/** In steps of 10 ms. A player's fingers are no more exact than this. */
const BEAT = 10
const MOST_BEATS = 20

/** For how many beats a move holds its arrow, and up. */
const MOVES = [
  { run: 1, jump: 0 },
  { run: 3, jump: 0 },
  { run: 3, jump: 1 },
  { run: 4, jump: 8 },
  { run: 6, jump: 8 },
  { run: 9, jump: 8 },
]

/** Plays a move until the hero stands again, or the level has ended one way or the other. */
function make(play, arrow, { run, jump }) {
  const { lives, level } = play.state
  for (let beat = 0; beat < MOST_BEATS; beat++) {
    holdOnly(play, beat < run && arrow, beat < jump && "up")
    play.wait(BEAT)
    const { state } = play
    if (state.lives < lives) return "hurt"
    if (state.level > level || state.phase === Phase.Won) return "won"
    if (beat >= Math.max(run - 1, jump) && state.mayJumpFor === 4) break
  }
  return "stands"
}

/** Tries moves from every place that the hero has reached, the newest first. It goes back in time, but only presses keys. */
async function winLevel(play) {
  const open = [play.handheld.snapshot()]
  const reached = new Set()
  while (open.length) {
    // The runner gives up on a worker that does not read its messages for a minute.
    await setImmediate()
    const goBack = open.pop()
    for (const arrow of ["left", "right"]) {
      for (const move of MOVES) {
        goBack()
        const result = make(play, arrow, move)
        if (result === "won") return true
        const { x, y } = play.state.hero
        const place = `${Math.floor(x / (TILE / 2))} ${Math.floor(y / TILE)}`
        if (result === "hurt" || reached.has(place)) continue
        reached.add(place)
        open.push(play.handheld.snapshot())
      }
    }
  }
  return false
}

test("all three levels can be won with the arrows, without losing a life", async () => {
  const play = started("platformer")
  const { lives } = play.state
  for (const level of [0, 1, 2]) {
    expect(play.state.level).toBe(level)
    expect(await winLevel(play), `level ${level + 1}`).toBe(true)
  }
  holdOnly(play)
  play.wait("1s")
  expect(play.state.lives).toBe(lives)
  expect(play.sight.status).toContain("You win!")
})

test("a hero who has passed a post comes back there", () => {
  const placeHero = (state, x, y) => Object.assign(state.hero, { x, y })
  const play = started("platformer", { commands: { placeHero } })
  const { lives } = play.state
  play.command("placeHero", 59 * TILE, 4 * TILE)
  play.hold("right", "0.6s")
  play.command("placeHero", 59 * TILE, 7 * TILE)
  play.until((state) => state.lives < lives)
  expect(play.state.hero.x).toBeBetween(60 * TILE, 62 * TILE)
})
