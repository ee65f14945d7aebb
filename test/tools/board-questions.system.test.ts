import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { findBoard } from "../../tools/boards/files"
import { ROOT } from "../../tools/paths"
import { scratch } from "../support/cli"
import { blankFlash, configIn, dummyRuntime } from "../support/esp"
import { terminal } from "../support/terminal"

async function answer(term, answers) {
  for (const [question, ...keys] of answers) {
    await term.says(question)
    for (const key of [...keys, "Enter"]) term.send(key)
  }
}

test("`board` asks for chip and pins and turns a wrong one down; `flash` asks for the board and a hidden password", async () => {
  const folder = scratch()
  const term = terminal(folder, { columns: 140, rows: 70 })
  term.play("board")
  await answer(term, [
    [/The OLED is/],
    [/Chip/, "Down"],
    [/part of the board/],
    [/SDA/, "8"],
    [/SCL/, "9"],
    [/other legs/],
    [/of UP/, "12"],
    [/wired to the flash chip/, "BSpace", "BSpace", "0"],
    [/of DOWN/, "1"],
    [/of LEFT/, "2"],
    [/of RIGHT/, "3"],
    [/of A/, "4"],
    [/of B/],
    [/of PAUSE/],
    [/buzzer/],
    [/battery/, "y"],
  ])
  await term.says(/exit 0/)
  expect(findBoard(join(folder, "my.board.json"))).toMatchObject({
    archId: "esp32c3",
    i2c: { pinSDA: 8, pinSCL: 9 },
    battery: true,
  })
  expect(findBoard(join(folder, "my.board.json")).pins).toEqual({ UP: 0, DOWN: 1, LEFT: 2, RIGHT: 3, A: 4 })
  expect(readFileSync(join(folder, "my.svg"), "utf8")).toContain("A button")

  writeFileSync(join(folder, "port"), blankFlash())
  writeFileSync(join(folder, "runtime.bin"), dummyRuntime("esp32c3"))
  const esptool = join(ROOT, "test/support/esptool.js")
  term.play(`flash --port port --runtime runtime.bin --esptool ${esptool} --network Attic --server attic.local`)
  await answer(term, [
    [/Password of Attic/, "open-sesame"],
    [/Which board is it/, "Down"],
  ])
  await term.says(/Done/)
  expect(term.screen()).not.toContain("sesame")
  expect(configIn(readFileSync(join(folder, "port"))).devName).toMatch(/XIAO/)
})

test("`board` turns a panel down that does not fit, before it asks for any pin", async () => {
  const term = terminal(scratch(), { columns: 140, rows: 30 })
  term.play("board")
  await answer(term, [[/The OLED is/, "Down", "Down"]])
  await term.says(/does not fit. No file was written/)
})
