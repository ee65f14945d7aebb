import { describe, expect, test } from "vitest"
import { snake, steerOnTour } from "../../../sim/harness/games/snake"
import { NO_TABLE, Phase } from "../../../src/shell/rules"
import { BOTH, expectPicture, onBytecode } from "../../support/play"
import { dieWith, layTrap, nextMove } from "./positions"

const BOX = [1]
const QUEUED = [0, 0, 1]
const FREE = [0, 0, 0, 1]

describe.each(BOTH)("the game, on %s", (_, on) => {
  const running = (options = []) => {
    const play = on(snake, { options })
    play.command("food", [1, 1])
    play.command("snake", [5, 6], "rrr")
    return play
  }
  const aboutToEat = (eaten) => {
    const play = running()
    play.command("set", { eaten })
    play.command("food", [9, 6])
    nextMove(play)
    return play
  }

  test("eating scores and adds a cell, and new food lies elsewhere", () => {
    const { state } = aboutToEat(0)
    expect(state).toMatchObject({ score: 1, length: 5 })
    expect(state.body().at(-1)).toEqual([5, 6])
    expect(state.cells[state.food]).toBe(0)
  })

  test.each([
    [3, 25],
    [4, 24],
    [74, 10],
    [200, 10],
  ])("with %i foods eaten and one more, a beat is %i steps", (eaten, steps) => {
    expect(nextMove(aboutToEat(eaten))).toBe(steps)
  })

  test.each([
    [0, 25],
    [4, 17],
    [8, 10],
  ])("speed option %i starts at %i steps a beat", (speed, steps) => {
    const play = running([0, speed])
    nextMove(play)
    expect(nextMove(play)).toBe(steps)
  })

  test("before running into its body the snake hangs for one beat, and then the game ends", () => {
    const play = on(snake)
    layTrap(play)
    const { head } = play.state
    play.until((state) => state.peril)
    expect(play.until((state) => state.phase === Phase.Lost)).toBe(25)
    expect(play.state.head).toBe(head)
  })

  test("a turn during the hang saves it, on the beat", () => {
    const play = on(snake)
    layTrap(play)
    play.until((state) => state.peril)
    play.wait(10)
    play.tap("left")
    expect(nextMove(play)).toBe(5)
    expect(play.state).toMatchObject({ direction: "left", phase: Phase.Playing, peril: false })
  })

  test("a fatal turn stays fatal, unless the player steers back", () => {
    for (const [rescue, phase] of [
      [[], Phase.Lost],
      [["left"], Phase.Playing],
    ]) {
      const play = running()
      play.command("snake", [5, 7], "rrrrrull")
      play.tap("down")
      play.until((state) => state.peril)
      play.tap(...rescue)
      play.wait("300ms")
      expect(play.state.phase).toBe(phase)
    }
  })

  test("the cell that the tail is just leaving is free", () => {
    const play = running()
    play.command("snake", [5, 6], "rul")
    for (const arrow of ["down", "right", "up", "left", "down"]) {
      play.tap(arrow)
      nextMove(play)
      expect(play.state).toMatchObject({ direction: arrow, peril: false })
    }
  })

  test("a wall ends the game", () => {
    const play = running(BOX)
    play.until((state) => state.phase === Phase.Lost)
    expect(play.state.x).toBe(30)
  })

  test("holding the forward arrow for over 300 ms doubles the speed while it is held", () => {
    const play = running()
    nextMove(play)
    play.press("right")
    expect(nextMove(play)).toBe(25)
    expect(nextMove(play)).toBe(25)
    expect(play.trace("x", "1s").changes.length).toBeBetween(7, 8)
    play.release("right")
    nextMove(play)
    expect(nextMove(play)).toBeBetween(24, 26)
  })

  test("holding another arrow does not boost, and pausing stops a boost", () => {
    const play = running()
    play.press("left")
    expect(play.trace("x", "2s").changes.length).toBeAtMost(8)
    play.release("left")
    play.press("right")
    play.wait("1s")
    play.press("pause")
    play.wait(2)
    expect(play.state.held).toBe(0)
  })

  test("a boost outlasts a refused arrow that is held meanwhile", () => {
    const play = running()
    play.press("right")
    play.wait("500ms")
    play.hold("left", "600ms")
    expect(play.trace("x", "1s").changes.length).toBeBetween(7, 9)
  })

  test("queued turns make a quick U-turn, and a third is refused", () => {
    const play = running(QUEUED)
    nextMove(play)
    for (const arrow of ["up", "left", "down"]) play.hold(arrow, 2)
    expect(play.state.hintText).toMatch(/^Only two/)
    if (play.sight) expect(play.sight.status).toBe(play.state.hintText)
    expect(play.trace("direction", "1s").changes.map(({ to }) => to)).toEqual(["up", "left"])
  })

  test("with free crossing the snake passes over itself, and sets no record", () => {
    const play = on(snake, { options: FREE })
    layTrap(play)
    play.during("2s", (state) => !state.peril, "it never hangs")
    expect(play.state).toMatchObject({ phase: Phase.Playing, table: NO_TABLE })
  })

  test("after the fifth food a bonus stays for 20 moves", () => {
    const play = aboutToEat(4)
    expect(play.state.bonusMoves).toBe(20)
    play.command("set", { bonus: 0, food: 1 })
    for (let move = 0; move < 19; move++) nextMove(play)
    expect(play.state.bonus).toBe(0)
    nextMove(play)
    expect(play.state).toMatchObject({ bonus: -1, score: 1 })
  })

  test("a bonus is worth more the sooner it is eaten, and adds no length", () => {
    const worth = [1, 6].map((distance) => {
      const play = running()
      play.command("set", { bonus: play.state.head + distance, bonusMoves: 20 })
      play.until((state) => state.score)
      expect(play.state.length).toBe(4)
      return play.state.score
    })
    expect(worth).toEqual([20, 15])
  })

  test("a bonus never takes the last free cell", () => {
    const play = on(snake)
    play.command("tour", 382)
    play.command("set", { food: 2 * 32, bonus: 32, bonusMoves: 9 })
    steerOnTour(play)
    expect(play.state).toMatchObject({ length: 383, food: 32, bonus: -1, phase: Phase.Playing })
  })
})

test.each(["+pause", "glitch"])("after a %s late in the hang, resuming leaves time to turn", (cause) => {
  const play = onBytecode(snake)
  layTrap(play)
  play.until((state) => state.peril)
  play.wait(22)
  play.handheld.apply(cause)
  play.until(() => play.sight.status.startsWith("Snake Paused") && play.status.waiting)
  play.resume()
  play.wait("180ms")
  play.tap("left")
  play.wait("300ms")
  expect(play.state).toMatchObject({ phase: Phase.Playing, direction: "left" })
})

test("the bonus's bar is back as soon as a hint is cleared", () => {
  const play = onBytecode(snake)
  play.command("snake", [5, 6], "rrr")
  play.command("set", { bonus: 0, bonusMoves: 15, food: 1 })
  nextMove(play)
  play.wait(1)
  const withBar = play.handheld.pixels()
  play.hold("left", 4)
  play.hold("right", 4)
  expect(play.handheld.pixels()).toEqual(withBar)
})

test("eating under a hint does not send the hint again", () => {
  const play = onBytecode(snake)
  play.command("snake", [5, 6], "rrr")
  play.command("food", [10, 6])
  play.tap("other")
  const { lastStatusAt } = play.handheld.bus
  play.wait("600ms")
  expect(play.state.score).toBe(1)
  expect(play.handheld.bus.lastStatusAt).toBe(lastStatusAt)
  play.tap("up")
  expect(play.sight.status).toMatch(/^Score 1/)
})

describe("the end screen", () => {
  test("status row, end screen and record agree on the score", () => {
    const play = onBytecode(snake)
    play.command("set", { score: 41 })
    play.command("snake", [5, 6], "rrr")
    play.command("food", [9, 6])
    nextMove(play)
    play.wait(3)
    expect(play.sight.status).toBe("Score 42 Best 42")
    dieWith(play, play.state.score)
    expect(play.sight.status).toBe("Game over Score 42 New best!")
    play.wait("1s")
    play.tap("up")
    play.wait(5)
    expect(play.sight.status).toBe("Press any arrow key to start game! Best 42 <> menu")
    expect(play.state).toMatchObject({ phase: Phase.Waiting, score: 0, length: 4 })
  })

  test("a key pressed in the moment of death does not skip it, however long it is held", () => {
    const play = onBytecode(snake)
    layTrap(play)
    play.until((state) => state.phase === Phase.Lost)
    play.tap("pause", "left", "right", "up")
    play.hold("down", "2s")
    play.wait("1s")
    expect(play.sight.status).toMatch(/^Game over/)
  })
})

describe("reference pictures", () => {
  test("the start screen", () => expectPicture(onBytecode(snake, { seed: 3 }), "snake-start"))

  test.each([1, 2, 3, 4, 5])("maze %i", (maze) =>
    expectPicture(onBytecode(snake, { options: [maze] }), `snake-maze-${maze}`),
  )

  test("corners, food, the bonus and its time", async () => {
    const play = onBytecode(snake)
    play.command("snake", [3, 9], "rrrrruuulllluuurrrrrrrrrddddrrrurururrr")
    play.command("set", { score: 35, food: 2 * 32 + 25, bonus: 8 * 32 + 24, bonusMoves: 15 })
    nextMove(play)
    await expectPicture(play, "snake-playing")
    play.tap("left")
    await expectPicture(play, "snake-hint")
  })

  test("a crossing", async () => {
    const play = onBytecode(snake, { options: FREE })
    layTrap(play)
    nextMove(play)
    nextMove(play)
    await expectPicture(play, "snake-crossing")
  })

  test("the end screen", async () => {
    const play = onBytecode(snake)
    dieWith(play, 7)
    play.wait("1s")
    await expectPicture(play, "snake-over")
  })

  test("the win screen", async () => {
    const play = onBytecode(snake)
    play.command("tour", 383)
    play.command("set", { score: 379 })
    steerOnTour(play)
    play.wait("1s")
    await expectPicture(play, "snake-won")
  })
})
