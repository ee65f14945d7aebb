import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { BUDGET, Meter } from "../../sim/harness/meter"
import { buildKit, cutPowerWhilePaused, pauseByGesture, rowsOf, rowsWhere, show, started, TILES } from "./support"

const TILE = 4
const ROOM = ["##########", "#S..o....#", "#....#..S#", "#........#", "##########"]
/** As large as a map may be. */
const LAND = Array.from({ length: 40 }, (_, row) =>
  Array.from({ length: 102 }, (_, column) => "#o.o..."[(row * row + column * (column + row + 1)) % 7]).join(""),
)
const DEEDS = {
  none: "",
  moveX: "state.result = moveX(box, state.by)",
  moveY: "state.result = moveY(box, state.by)",
  follow: "follow(box)",
  look: "state.letter = tileAt(box.x, box.y); state.result = isSolid(box.x, box.y)",
  touch: 'state.result = touchingTile(box, "o")',
  take: 'state.result = takeTile(box, "o")',
  build: 'for (let i = 0; i < state.by; i++) setTile(box.x + 4 * (i % 50), box.y + 4 * Math.floor(i / 50), "#")',
  misspell: 'setTile(box.x, box.y, "?")',
  load: 'loadMap([room, land][state.by]); state.places = places("S")',
}

const GAME = buildKit({
  files: { ...TILES, "maps/room.txt": ROOM.join("\n"), "maps/land.txt": LAND.join("\n") },
  top: 'import { land, room } from "./maps"',
  state: `deed: 0, by: 0, result: false, letter: "", box: { x: 0, y: 0, width: 3, height: 3 },
    places: [] as { x: number; y: number }[]`,
  start: "loadMap(room)",
  update: `const { box, deed } = state
    state.deed = 0
    ${Object.values(DEEDS)
      .map((code, at) => `if (deed === ${at}) { ${code} }`)
      .join("\n")}`,
  draw: "drawMap()",
})

const act = (play, deed, box = {}, by = 0) =>
  show(play, { deed: Object.keys(DEEDS).indexOf(deed), by, box: { x: 0, y: 0, width: 3, height: 3, ...box } })

function expectView(play, rows) {
  const { camera } = play.state
  const isLit = (x, y) => {
    const letter = rows[Math.floor(y / TILE)]?.[Math.floor(x / TILE)]
    return letter === "#" || (letter === "o" && x % TILE === 0 && y % TILE === 0)
  }
  expect(rowsOf(play)).toEqual(rowsWhere((x, y) => isLit(x + Math.floor(camera.x), y + Math.floor(camera.y))))
}

describe("the camera", () => {
  test("shows its part of the map, with the tiles that have changed, as it moves or jumps", () => {
    const play = started(GAME)
    act(play, "load", {}, 1)
    const rows = LAND.map((row) => [...row])
    const move = fc.record({ x: fc.integer({ min: -120, max: 120 }), y: fc.integer({ min: -80, max: 80 }) })
    const camera = { x: 0, y: 0 }
    for (const [turn, { x, y }] of fc.sample(move, { numRuns: 150, seed: 1 }).entries()) {
      const scale = turn % 10 ? 0.25 : 3
      camera.x = Math.max(-60, Math.min(400, camera.x + x * scale))
      camera.y = Math.max(-30, Math.min(150, camera.y + y * scale))
      show(play, { camera })
      expectView(play, rows)
      // On the screen, or just beside it.
      const spot = { x: camera.x + 64 + x, y: camera.y + 24 + y / 2 }
      act(play, "build", spot, 1)
      const row = rows[Math.floor(spot.y / TILE)]
      if (row?.[Math.floor(spot.x / TILE)]) row[Math.floor(spot.x / TILE)] = "#"
      expectView(play, rows)
    }
  })

  test("follows a box as far as the map's edges, and has a small map in the middle", () => {
    const play = started(GAME)
    expect(act(play, "follow", { x: 4, y: 4 }).camera).toEqual({ x: (40 - 128) / 2, y: (20 - 48) / 2 })
    expectView(play, ROOM)
    act(play, "load", {}, 1)
    expect(act(play, "follow", { x: 200, y: 80, width: 8, height: 8 }).camera).toEqual({ x: 140, y: 60 })
    expect(act(play, "follow", { x: 5, y: -50 }).camera).toEqual({ x: 0, y: 0 })
    expect(act(play, "follow", { x: 400, y: 159 }).camera).toEqual({ x: 408 - 128, y: 160 - 48 })
  })
})

describe("solid tiles", () => {
  const play = started(GAME)

  test.each([
    ["lets a box move by a fraction", "moveX", { x: 5, y: 4 }, 0.25, { x: 5.25 }, false],
    ["stops it flush at a wall on its right", "moveX", { x: 15.5, y: 8 }, 2, { x: 17 }, true],
    ["and on its left", "moveX", { x: 24.5, y: 8 }, -2, { x: 24 }, true],
    ["and below", "moveY", { x: 4, y: 12.2 }, 1.7, { y: 13 }, true],
    ["and above", "moveY", { x: 4, y: 4.1 }, -0.2, { y: 4 }, true],
    ["keeps stopping a box that rests on it", "moveY", { x: 4, y: 13 }, 0.01, { y: 13 }, true],
    ["lets it slide along", "moveX", { x: 4, y: 13 }, 20, { x: 24 }, false],
    ["stops a box of any speed at a thin wall", "moveX", { x: 4, y: 8 }, 1000, { x: 17 }, true],
    ["stops a tall box by its middle", "moveX", { x: 4, y: 4, height: 12 }, 30, { x: 17 }, true],
    ["stops a box that comes from outside", "moveX", { x: -30, y: 8 }, 40, { x: -3 }, true],
    ["is not there outside the map", "moveY", { x: -3, y: -20 }, 100, { y: 80 }, false],
  ])("a map %s", (_, deed, box, by, after, result) => {
    expect(act(play, deed, box, by)).toMatchObject({ box: after, result })
  })

  test("can be asked for by a point", () => {
    expect(act(play, "look", { x: 23.9, y: 8 })).toMatchObject({ letter: "#", result: true })
    expect(act(play, "look", { x: 16, y: 7.9 })).toMatchObject({ letter: "o", result: false })
    for (const x of [4, 24, -0.1, 40])
      expect(act(play, "look", { x, y: 4 })).toMatchObject({ letter: " ", result: false })
  })
})

describe("tiles that change", () => {
  test("a coin is touched and taken once, and is back when the map is loaded again", () => {
    const play = started(GAME)
    expect(act(play, "touch", { x: 13, y: 4 }).result).toBe(false)
    expect(["touch", "take", "take", "touch"].map((deed) => act(play, deed, { x: 13.5, y: 4 }).result)).toEqual([
      true,
      true,
      false,
      false,
    ])
    expectView(play, ROOM.with(1, "#........#"))
    act(play, "load", {}, 0)
    expectView(play, ROOM)
  })

  test("a new wall is solid", () => {
    const play = started(GAME)
    act(play, "build", { x: 12, y: 12 }, 1)
    expect(act(play, "moveX", { x: 4, y: 12 }, 20).box.x).toBe(9)
  })

  test("500 of them on the largest map outlast the gesture and a power cut, and keep the buttons read", () => {
    const play = started(GAME)
    const meter = new Meter(play.handheld)
    act(play, "load", {}, 1)
    act(play, "build", {}, 500)
    play.tap("up", "left", "down")
    pauseByGesture(play)
    cutPowerWhilePaused(play)
    play.resume()
    play.settle()
    expectView(
      play,
      LAND.map((row, at) => (at < 10 ? "#".repeat(50) : row)),
    )
    expect(meter.longestUnreadMs).toBeAtMost(BUDGET.gameUnreadMs)
  })

  test("a letter that is no tile is named", () => {
    expect(() => act(started(GAME), "misspell")).toThrow('There is no tile "?"')
  })
})

describe("levels", () => {
  test("each has its starting places, which are empty tiles", () => {
    const play = started(GAME)
    expect(act(play, "load", {}, 0).places).toEqual([
      { x: 4, y: 4 },
      { x: 32, y: 8 },
    ])
    expect(act(play, "load", {}, 1).places).toEqual([])
    expectView(play, LAND)
  })

  test("going past the last is named", () => {
    expect(() => act(started(GAME), "load", {}, 2)).toThrow("There is no such map")
  })
})
