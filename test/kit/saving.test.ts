import { describe, expect, test } from "vitest"
import { Phase } from "../../src/shell/rules"
import { buildKit, cutPowerWhilePaused, opened, pauseByGesture, picture, rowsOf, started, TILES } from "./support"

const EVERYTHING = buildKit({
  files: {
    ...TILES,
    "maps/first.txt": "ooo#\n",
    "maps/second.txt": `${"o".repeat(60)}\n`.repeat(5),
    "pictures/dot.png": picture("#"),
    "pictures/bar.png": picture("###"),
  },
  top: `import { first, second } from "./maps"; import { bar, dot } from "./pictures"
    type Enemy = { x: number; name: string; look: Sprite; trail: number[]; friend?: Enemy }`,
  state: `third: 0, odd: [] as number[], isOn: false, words: "", nothing: 1 as number | null | undefined,
    enemies: [] as Enemy[], target: undefined as Enemy, counts: {} as Record<string, number>, moves: 0, dies: false`,
  start: "loadMap(first)",
  update: `
    state.third += 1 / 3
    if (info.frame === 2) {
      state.odd = [239, 240, -1, 2 ** 31, -(2 ** 31), 1e300, 1e-300, 1 / 0, -1 / 0, 0 / 0]
      state.isOn = true
      state.words = "Grüße " + state.odd.length
      state.nothing = null
      state.counts[""] = state.counts.constructor2 = 7
      loadMap(second)
    }
    if (info.frame % 10 === 3) {
      const enemy: Enemy = { x: Math.random(), name: "e" + (info.frame % 3), look: chance(50) ? dot : bar, trail: [] }
      enemy.friend = state.target ?? enemy
      state.enemies.push(enemy)
      state.target = enemy
      if (state.enemies.length > 8) state.enemies.shift()
      state.enemies[0].friend = enemy
      setTile(random(0, 239), random(0, 19), chance(50) ? "#" : " ")
      info.score += 1.5
      camera.x += 0.75
    }
    if (state.target) state.target.x += 0.1
    if (pressed.left || pressed.right) {
      state.moves += 1
      state.enemies = []
      state.counts.added = random(1, 1000)
      info.lives -= state.dies ? 3 : 1
      loadMap(first)
      setTile(0, 0, "#")
      say("Moved")
    }`,
  draw: "drawMap(); state.enemies.forEach((each, at) => drawSprite(each.look, 20 + each.x * 9, 30 + at))",
  fields: "lives: 3",
})

function atFrame(play, frame) {
  play.until((state) => state.frame === frame && play.status.waiting)
  return { state: play.state, rows: rowsOf(play) }
}

describe("a paused round", () => {
  test("comes back exactly after a power cut", () => {
    const play = started(EVERYTHING)
    play.wait("4s")
    play.pause()
    const before = play.state
    expect(before).toMatchObject({ words: "Grüße 10", isOn: true, nothing: null, enemies: { length: 8 } })
    expect(before.odd.slice(-3)).toEqual([Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.NaN])
    cutPowerWhilePaused(play)
    const after = play.state
    expect(after).toStrictEqual(before)
    expect(after.target).toBe(after.enemies[7])
  })

  test("goes on as if nothing had happened, with the same chance, tiles and pictures", () => {
    const play = started(EVERYTHING)
    for (const _ of [1, 2]) {
      play.wait("2s")
      cutPowerWhilePaused(play)
      play.resume()
    }
    expect(atFrame(play, 200)).toStrictEqual(atFrame(started(EVERYTHING), 200))
  })

  test("leaves nothing behind for the next one", () => {
    const play = opened(EVERYTHING)
    const fresh = { state: play.state, rows: rowsOf(play) }
    play.tap("right")
    play.wait("2s")
    cutPowerWhilePaused(play)
    play.choose("Restart")
    expect({ state: play.state, rows: rowsOf(play) }).toEqual(fresh)
  })
})

describe("the pause gesture", () => {
  test("is undone, though its arrows changed lists, lives, chance and the level", () => {
    const play = started(EVERYTHING)
    play.wait("2s")
    play.press("left", "right")
    play.until((state) => state.moves > 0)
    pauseByGesture(play)
    expect(play.status.screen).toBe("pause menu")
    play.resume()
    expect(atFrame(play, 120)).toStrictEqual(atFrame(started(EVERYTHING), 120))
  })

  test("is undone even if it lost the round", () => {
    const play = started(EVERYTHING)
    play.command("set", { dies: true })
    play.press("left", "right")
    play.until((state) => state.phase === Phase.Lost)
    pauseByGesture(play)
    cutPowerWhilePaused(play)
    expect(play.state).toMatchObject({ phase: Phase.Playing, lives: 3, moves: 0 })
  })
})

test("the gesture is undone in a state whose type says how deep it is", () => {
  const play = started(
    buildKit({
      state: "hero: { x: 1 }, snakes: [{ name: 'a', cells: [{ x: 0 }, { x: 1 }] }], grid: [[0, 1]]",
      update: `if (!pressed.left) return
        state.hero.x = state.snakes[0].cells[1].x = state.grid[0][1] = 9
        state.snakes[0].name = "b"
        state.snakes[0].cells.push({ x: 2 })`,
    }),
  )
  const { hero, snakes, grid } = play.state
  play.press("left", "right")
  play.until((state) => state.hero.x === 9)
  pauseByGesture(play)
  expect(play.state).toMatchObject({ hero, snakes, grid })
})

describe("a state that grows", () => {
  const GROWING = buildKit({
    files: { ...TILES, "maps/field.txt": `${"o".repeat(64)}\n`.repeat(20) },
    top: 'import { field } from "./maps"',
    state: 'way: 0, count: 0, limit: 0, shots: [] as { x: number; y: number }[], text: "", numbers: [] as number[]',
    start: "loadMap(field)",
    update: `
      if (state.way === 4) while (state.numbers.length < 400) state.numbers.push(0)
      if (state.count >= state.limit) return
      for (let i = 0; i < 2; i++) {
        const at = 2 * state.count + i
        if (state.way === 1) state.shots.push({ x: at + 0.5, y: 1 })
        if (state.way === 2) state.text += "abcde"
        if (state.way === 3) setTile(4 * (at % 64), 4 * Math.floor(at / 64), " ")
        if (state.way === 4) state.numbers[at] = 0.5
      }
      state.count += 1`,
  })

  // Each pair of counts lies a little below and above what a save holds.
  test.each([
    ["by a list", 1, 45, 60],
    ["by a text", 2, 170, 200],
    ["by changed tiles", 3, 290, 330],
    ["by whole numbers that get fractions", 4, 80, 100],
  ])("%s is saved while it fits, and reported once it does not", (_, way, fits, tooMany) => {
    const play = started(GROWING)
    const warnings = () => play.handheld.log.filter((line) => line.includes("too big to be saved"))
    play.command("set", { way, limit: fits })
    play.until((state) => state.count === fits, { within: "20s" })
    play.wait("2s")
    expect(warnings()).toEqual([])
    cutPowerWhilePaused(play)
    expect(play.state.count).toBe(fits)
    play.resume()
    play.wait("1.5s")
    play.command("set", { limit: tooMany })
    play.until(() => play.sight.status.includes("Too big to save"), { within: "7s" })
    play.wait("2s")
    expect(warnings()).toHaveLength(1)
    // The round is lost, but nothing else is.
    cutPowerWhilePaused(play)
    expect(play.status.screen).toBe("start")
  })
})

describe("after the game has been changed", () => {
  const version = (state, step) =>
    buildKit({ state, update: `state.x += ${step}; info.score = 42; if (pressed.down) lose()` })
  const play = started(version("x: 0, list: [{ a: 1 }]", 1))
  play.tap("down")
  play.wait("3s")
  play.tap("right")
  play.wait("1s")
  play.pause()
  const { saves } = play.handheld

  test("a paused round stays if the state has the same shape", () => {
    expect(opened(version("list: [{ a: 5 }], x: 9", 2), { saves }).state).toEqual(play.state)
  })

  test("it is dropped if not, but the record stays, and the next round is saved", () => {
    const changed = opened(version("x: 0, list: [{ a: 1, b: true }]", 1), { saves })
    changed.settle()
    expect(changed.state).toMatchObject({ phase: Phase.Waiting, x: 0 })
    expect(changed.sight.status).toContain("Best 42")
    changed.tap("right")
    changed.wait("1s")
    cutPowerWhilePaused(changed)
    expect(changed.state.x).toBeAbove(25)
  })
})
