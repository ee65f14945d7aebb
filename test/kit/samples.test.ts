import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { unzipGame } from "../../studio/sharing/zip"
import { buildFiles } from "../support/games"
import { RELEASES, sample } from "../support/samples"

// These files stand for what players have stored, so they are never rewritten.
test.each(RELEASES.filter((release) => release >= "0.4.0"))(
  "a kit game of release %s has its paused round, with the coins that were taken, and its record",
  (release) => {
    const { saves, state, field, best } = JSON.parse(readFileSync(sample(release, "hopper.json"), "utf8"))
    const build = buildFiles(unzipGame(readFileSync(sample(release, "hopper.zip"))), { tried: false })
    const play = playBytecode(build, { name: "Hopper" }, { saves })
    play.settle()
    expect(play.state).toMatchObject(state)
    play.choose("Scores")
    expect(play.sight.rows[0]).toBe(`1. ${best}`)
    play.tap("left")
    play.wait("200ms")
    play.choose("Resume")
    play.wait("200ms")
    expect(
      play.handheld
        .pixels()
        .slice(16 * 128)
        .join(""),
    ).toBe(field.join(""))
  },
)
