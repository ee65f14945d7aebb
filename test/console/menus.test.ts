import { describe, expect, test } from "vitest"
import { snake } from "../../sim/harness/games/snake"
import { Phase } from "../../src/shell/rules"
import { dieWith } from "../games/snake/positions"
import { expectPicture, onBytecode } from "../support/play"

function paused(start = {}) {
  const play = onBytecode(snake, start)
  play.tap("up")
  play.wait("600ms")
  play.pause()
  return play
}

function back(play, times = 1) {
  for (let left = times; left > 0; left--) {
    play.tap("left")
    play.settle()
  }
}

describe("the pause menu", () => {
  test("begins Resume, Restart, Games, with the cursor on top, and scrolls round", async () => {
    const play = paused()
    expect(play.sight.rows).toEqual(["> Resume", "Restart", "Games", "Options", "Scores", "~ Online"])
    await expectPicture(play, "menu-pause")
    play.tap("up")
    expect(play.sight.rows).toEqual(["^ Games", "Options", "Scores", "Online", "Controls", "> System"])
  })

  test.each(["right", "left", "pause"])("%s resumes, after a countdown in which nothing moves", (key) => {
    const play = paused()
    const { head } = play.state
    play.tap(key)
    const status = play.trace(() => play.sight.status, "1.6s")
    expect([...new Set(status)].filter((text) => /^Ready \d$/.test(text))).toEqual(["Ready 3", "Ready 2", "Ready 1"])
    expect(play.state.head).toBe(head)
    play.until((state) => state.head !== head, { within: "500ms" })
  })

  test("Restart gives a waiting game, also after a power cycle", () => {
    const play = paused()
    play.choose("Restart")
    expect(play.state.phase).toBe(Phase.Waiting)
    play.restart()
    expect(play.sight.status).toMatch(/^Press any arrow/)
  })

  test("it shows the score, and Restart keeps one that was already showing as the best", () => {
    const play = onBytecode(snake)
    play.command("tour", 8)
    play.command("set", { score: 42 })
    play.pause()
    expect(play.sight.status).toBe("Snake Paused Score 42")
    play.choose("Restart")
    play.restart()
    expect(play.sight.status).toMatch(/Best 42/)
  })

  test("Games lists the four games", async () => {
    const play = paused()
    play.choose("Games")
    expect(play.sight.rows.slice(0, 4)).toEqual(["> Snake paused", "Blocks", "Goose", "Navigator"])
    await expectPicture(play, "menu-games")
  })

  describe.each(["Blocks", "Goose", "Navigator"])("%s", (name) => {
    test("shows its start screen, where the gesture pauses and right starts it", () => {
      const play = paused()
      const phase = () => play.handheld.inspector.read("activeState").phase
      play.choose("Games", name)
      expect(play.sight.status).toMatch(/<> menu$/)
      play.hold(["left", "right"], "400ms")
      expect([play.sight.status, phase()]).toEqual([`${name} Menu`, Phase.Waiting])
      back(play)
      play.tap("right")
      expect(phase()).toBe(Phase.Playing)
    })

    test("is where the next boot returns, with Snake still paused", () => {
      const play = paused()
      const { head, score } = play.state
      play.choose("Games", name)
      play.restart()
      expect(play.handheld.inspector.read("activeGame").name).toBe(name)
      play.pause()
      play.choose("Games", "Snake")
      expect([play.sight.status, play.state.head]).toEqual([`Snake Paused Score ${score}`, head])
    })
  })

  test("options are kept across boots, and leave a running game as it is", async () => {
    const play = paused()
    play.choose("Options", "Maze", "Speed", "Speed")
    await expectPicture(play, "menu-options")
    back(play)
    play.restart()
    expect(play.state).toMatchObject({ table: 0, level: 1 })
    play.choose("Restart")
    expect(play.state).toMatchObject({ table: 1, level: 3 })
  })

  test("Scores has the best five of each maze", async () => {
    const play = onBytecode(snake)
    for (const score of [30, 10, 60, 20, 50, 5, 40]) {
      dieWith(play, score)
      play.wait("1s")
      play.tap("up")
    }
    play.restart()
    play.pause()
    play.choose("Scores")
    expect(play.sight.rows).toEqual(["1. 60", "2. 50", "3. 40", "4. 30", "5. 20", "< Back"])
    await expectPicture(play, "menu-scores")
    play.hold("right", "150ms")
    expect([play.sight.status, play.sight.rows[0]]).toEqual(["Scores Box >", "1. -"])
  })

  test("the widest score fits the status row, the pause menu, the end screen and the table", () => {
    const play = onBytecode(snake)
    play.command("tour", 8)
    play.command("set", { score: 2_088_888_888 })
    play.settle()
    expect(play.sight.status).toBe("Score 2088888888 Best 2088M")
    play.pause()
    expect([play.sight.status, play.sight.rows[0]]).toEqual(["Snake Paused Score 2088888888", "> Resume"])
    dieWith(play, 2_088_888_888)
    play.wait("1s")
    expect(play.sight.status).toBe("Game over Score 2088M New best! <> menu > Again")
    play.pause()
    play.choose("Scores")
    expect(play.sight.rows[0]).toBe("1. 2088888888")
  })

  test("Controls is one screen", async () => {
    const play = paused()
    play.choose("Controls")
    await expectPicture(play, "menu-controls")
    back(play)
    expect(play.status.screen).toBe("pause menu")
  })
})

describe("system settings", () => {
  const tonesOf = (play) => {
    const tones = []
    play.handheld.onTone = (tone) => tones.push(tone)
    dieWith(play, 1)
    play.wait("1s")
    return tones
  }
  const changed = (...rows) => {
    const play = onBytecode(snake)
    play.pause()
    play.choose("System", ...rows)
    back(play)
    play.restart()
    return play
  }

  test("the menu", async () => {
    const play = paused()
    play.choose("System")
    await expectPicture(play, "menu-system")
  })

  test("sounds are short and audible, and Sound turns them off", () => {
    const tones = tonesOf(onBytecode(snake))
    expect(tones.length).toBeAbove(3)
    expect(tones.every(({ hertz, ms }) => hertz > 500 && hertz < 2400 && ms <= 100)).toBe(true)
    expect(tonesOf(changed("Sound"))).toEqual([])
  })

  test("without a buzzer the game goes on, and nothing piles up", () => {
    const play = onBytecode(snake, { buzzer: false })
    expect(tonesOf(play)).toEqual([])
    expect(play.sight.status).toMatch(/Again$/)
  })

  test("Brightness sets the contrast", () => {
    const contrasts = [[], ["Brightness"], ["Brightness", "Brightness"]].map(
      (rows) => changed(...rows).handheld.bus.panel.contrast,
    )
    expect(contrasts).toEqual([0x80, 0xff, 0x28])
  })

  test("turning the picture turns the arrows with it", () => {
    const play = onBytecode(snake)
    const upright = play.handheld.pixels().slice(0, 16 * 128)
    play.pause()
    play.choose("System", "Picture")
    play.hold("right", "150ms")
    play.restart()
    expect(
      play.handheld
        .pixels()
        .reverse()
        .slice(0, 16 * 128),
    ).toEqual(upright)
    play.tap("up")
    play.until((state) => state.direction === "down")
  })

  test("Erase all asks first, leaves nothing, and says when it is done", async () => {
    const play = onBytecode(snake)
    dieWith(play, 9)
    play.wait("1s")
    play.pause()
    play.choose("System", "Erase all")
    await expectPicture(play, "menu-erase")
    play.choose("No")
    play.restart()
    expect(play.sight.status).toMatch(/Best 9/)
    play.pause()
    play.choose("System", "Brightness", "Erase all", "Yes")
    play.until(() => play.sight.rows[0]?.startsWith("Done."))
    expect(play.handheld.saves).toEqual({})
    play.restart()
    expect([play.sight.status.match(/Best \d/)[0], play.handheld.bus.panel.contrast]).toEqual(["Best 0", 0x80])
  })

  test("a change is kept even if the power goes during the self-test", () => {
    const play = onBytecode(snake)
    play.pause()
    play.choose("System", "Brightness", "Self-test")
    play.restart()
    expect(play.handheld.bus.panel.contrast).toBe(0xff)
  })

  test("the self-test lights every pixel, sounds, counts presses and ends by itself", async () => {
    const play = paused()
    let tones = 0
    play.handheld.onTone = () => tones++
    play.choose("System", "Self-test")
    expect(play.handheld.pixels().every(Boolean)).toBe(true)
    play.wait("2s")
    expect(tones).toBeAbove(8)
    play.tap("up", "left", "left", "other", "b")
    expect([0, 1, 2, 3, 4].map((key) => play.sight.line(20 + 8 * key))).toEqual([
      "^ 1 A 0",
      "> 0 B 1",
      "~ 0",
      "< 2",
      "BOOT 1",
    ])
    await expectPicture(play, "menu-self-test")
    play.until(() => play.sight.status === "System")
  })
})
