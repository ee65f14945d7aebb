import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { BIN, cli, eventually, scratch } from "../../support/cli"
import { projectThatPanics } from "../../support/project"
import { pixelsOf, terminal } from "../../support/terminal"

test.each([
  [80, 24, "⠤"],
  [140, 40, "▀"],
])("at %ix%i it plays, saves on leaving, and its recording replays", async (columns, rows, block) => {
  const folder = scratch()
  const term = terminal(folder, { columns, rows })
  term.play("--record run.replay")
  await term.shows(/^Press any arrow key to start game!/)
  expect(term.screen()).toContain(block)
  term.send("Up")
  await term.shows(/^Score/)
  term.send("w")
  await term.shows(/^Key is not supported!$/)
  term.send("C-c")
  await term.isRestored()

  term.play()
  await term.shows(/^Snake Paused/)
  const { stdout } = await cli(["replay", "run.replay"], folder)
  expect(Uint8Array.from(stdout.replaceAll("\n", ""), (mark) => Number(mark === "#"))).toEqual(pixelsOf(term.screen()))
})

test.each(["SIGTERM", "SIGHUP", "SIGINT"])("%s restores the terminal", async (signal) => {
  const term = terminal(scratch())
  term.play()
  await term.shows(/^Press any/)
  process.kill(term.gamePid(), signal)
  await term.isRestored()
})

test("a panic restores the terminal and shows its source line", async () => {
  const folder = projectThatPanics()
  const term = terminal(folder)
  term.play("", "bin/snake-handheld.js")
  await term.shows(/^Press any/)
  term.send("Up")
  await term.isRestored()
  expect(term.screen()).toMatch(/at src\/console\/screens\/round\.ts:\d+: .*Buffer\.alloc\(1\)\[5\] = 0[\s\S]*exit 1/)
})

test("a damaged saves file is named, and left as it is", async () => {
  const folder = scratch()
  writeFileSync(join(folder, "mine.json"), '{"snake.r": "0')
  const term = terminal(folder)
  term.play("--saves mine.json")
  await term.isRestored()
  expect(term.screen()).toMatch(/Cannot read the saves in mine\.json/)
  expect(readFileSync(join(folder, "mine.json"), "utf8")).toBe('{"snake.r": "0')
})

async function startRound(term, args) {
  term.play(args)
  await term.shows(/^Press any/)
  term.send("Left")
  await term.shows(/^Score/)
}

test("over SSH, an arrow whose second half comes late steers, and does not pause", async () => {
  const folder = scratch()
  const term = terminal(folder)
  term.send("export SSH_CONNECTION=test", "Enter")
  await startRound(term, "--record run.replay")
  // tmux itself keeps the time between the two halves.
  term.send("-H", "1b", ";", "run-shell", "sleep 0.06", ";", "send-keys", "-l", "[Aw")
  await term.shows(/^Key is not supported/)
  term.send("C-c")
  await term.isRestored()
  expect(
    readFileSync(join(folder, "run.replay"), "utf8")
      .match(/ \+\w+/g)
      .join(""),
  ).toBe(" +left +up +other +pause")
})

test("with the kitty protocol, quitting reads up to the terminal's last answer, and leaves the shell none of it", async () => {
  const term = terminal(scratch())
  await startRound(term)
  term.send("-l", "\x1b[?15u\x1b[99;5u")
  await term.isRestored()
  expect(term.screen()).toMatch(/exit 0\n\S+ *\n*$/)
})

test("a second terminal takes the handheld over, paused and saved, and a key takes it back", async () => {
  const folder = scratch()
  const [first, second] = ["first", "second"].map((name) => terminal(folder, { name }))
  await startRound(first)
  second.play()
  await first.says(/in use in another window/)
  await second.shows(/^Snake Paused/)
  const menu = second.screen()
  second.send("Down")
  await eventually(() => expect(second.screen()).not.toBe(menu))
  second.send("Right")
  await second.shows(/^Press any/)
  first.send("Up")
  await second.says(/in use in another window/)
  await first.shows(/^Press any/)
})

test("where saves cannot be written it plays on, says so, and saves once they can", async () => {
  const folder = scratch()
  const term = terminal(folder)
  await startRound(term, "--saves kept/saves.json")
  rmSync(join(folder, "kept"), { recursive: true })
  writeFileSync(join(folder, "kept"), "in the way")
  term.send("Escape")
  await term.says(/Not saved: .*Play on/s)
  await term.shows(/^Snake Paused/)
  rmSync(join(folder, "kept"))
  await eventually(() => expect(readFileSync(join(folder, "kept/saves.json"), "utf8")).toContain("snake.p"))
  await term.says(/A is X or Space · B is Z/)
})

test("quitting with saves that cannot be written warns first, and then names a copy that can be imported", async () => {
  const folder = scratch()
  const term = terminal(folder, { columns: 200 })
  await startRound(term, "--saves kept/saves.json")
  rmSync(join(folder, "kept"), { recursive: true })
  writeFileSync(join(folder, "kept"), "in the way")
  term.send("C-c")
  await term.says(/Ctrl\+C again/)
  term.send("C-c")
  await term.isRestored()
  const [, copy] = /The saves are in (\S+);/.exec(term.screen())
  expect((await cli(["import", copy], folder)).code).toBe(0)
  rmSync(join(copy, ".."), { recursive: true })
  term.play()
  await term.shows(/^Snake Paused/)
})

test("a linked saves file stays a link", async () => {
  const folder = scratch()
  mkdirSync(join(folder, "synced"))
  symlinkSync("synced/saves.json", join(folder, "link.json"))
  const term = terminal(folder)
  await startRound(term, "--saves link.json")
  term.send("C-c")
  await term.isRestored()
  expect(lstatSync(join(folder, "link.json")).isSymbolicLink()).toBe(true)
  expect(readFileSync(join(folder, "synced/saves.json"), "utf8")).toContain("snake.p")
})

test("a recording that can no longer be written does not keep the player from quitting", async () => {
  const folder = scratch()
  mkdirSync(join(folder, "runs"))
  const term = terminal(folder)
  await startRound(term, "--record runs/a.replay")
  rmSync(join(folder, "runs"), { recursive: true })
  term.send("C-c")
  await term.isRestored()
  expect(term.screen()).toMatch(/Cannot write runs\/a\.replay/)
  expect(existsSync(join(folder, "data/snake-handheld/saves.json"))).toBe(true)
})

test("Ctrl+Z gives the terminal back, and fg returns to the paused round", async () => {
  const term = terminal(scratch())
  term.send(`node ${BIN} --game blocks --address 0x3C --panel SH1106`, "Enter")
  await term.shows(/starts Blocks/)
  term.send("Left")
  term.send("C-z")
  await term.says(/Stopped/)
  term.send("fg", "Enter")
  await term.shows(/^Blocks Paused/)
})

test("a window that is too small takes no key, and the picture follows a size that changed while suspended", async () => {
  const term = terminal(scratch())
  term.play("--game blocks")
  await term.shows(/^An arrow/)
  term.resize(50, 15)
  await term.says(/at least 66x20/)
  term.send("Enter")
  term.send("C-z")
  await term.says(/Stopped/)
  term.resize(80, 24)
  term.send("fg", "Enter")
  await term.shows(/^An arrow/)
})
