import { expect, test } from "vitest"
import { readFrames, writeFrames } from "../../builder/bitmaps"
import { cellsOf } from "../../studio/art/cells"
import { newProfile } from "../support/browser"
import { eventually } from "../support/cli"
import { fileOf, Studio } from "./support"

const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true }
const SIZE = { width: 4, height: 3 }

const rowsOf = ({ pixels, width }) =>
  Array.from(pixels, (lit) => ".#"[lit])
    .join("")
    .match(new RegExp(`.{${width}}`, "g"))
    .join(" ")

async function framesIn(studio, name) {
  const [path, png] = Object.entries(await studio.files()).find(([path]) => path.startsWith(`pictures/${name}`))
  return [path, ...readFrames(png, SIZE).frames.map(rowsOf)]
}

async function withBlankPicture(profile = undefined) {
  const studio = await Studio.making("Empty game", "Art", profile)
  await studio.press("New picture")
  await studio.answer({ "Its name": "dot", "Width in": SIZE.width, "Height in": SIZE.height }, "Draw it")
  return studio
}

async function drag(studio, from, to, columns) {
  await studio.page.mouse.move(...(await studio.cell(...from, columns)))
  await studio.page.mouse.down()
  await studio.page.mouse.move(...(await studio.cell(...to, columns)))
  await studio.page.mouse.up()
}

test("a sprite is drawn by mouse and by keyboard, with frames, fill, flips and undo, and the game shows it", async () => {
  const studio = await withBlankPicture()
  const { page } = studio
  await drag(studio, [0, 0], [2, 0], 4)
  await page.locator(".grid canvas").press("Shift+ArrowDown")
  await studio.press("Add a frame")
  await studio.press("Mirror")
  await studio.press("Flip")
  await studio.press("Fill")
  await page.mouse.click(...(await studio.cell(3, 0, 4)))
  expect(await framesIn(studio, "dot")).toEqual(["pictures/dot.4x3.png", "###. ..#. ....", "#### #### ####"])
  await studio.press("Undo")
  expect(await framesIn(studio, "dot")).toEqual(["pictures/dot.4x3.png", "###. ..#. ....", ".... .#.. .###"])
  for (const _ of [1, 2, 3]) await page.locator(".grid canvas").press("Control+z")
  expect(await framesIn(studio, "dot")).toEqual(["pictures/dot.png", "###. ..#. ...."])

  await studio.press("index.ts")
  await studio.replace('drawText("Hello!", 48, 20)', "drawSprite(dot, 0, 0)")
  await studio.importAll()
  await eventually(async () => {
    const pixels = await studio.pixels()
    expect(rowsOf(cellsOf(SIZE, (x, y) => pixels[(16 + y) * 128 + x]))).toBe("###. ..#. ....")
  })
})

test("on a tablet, a finger draws a line and plays the game", async () => {
  const profile = await newProfile(TABLET)
  const studio = await withBlankPicture(profile)
  const screen = await profile.newCDPSession(studio.page)
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) })
  await touch("touchStart", await studio.cell(0, 2, 4))
  await touch("touchMove", await studio.cell(3, 2, 4))
  await touch("touchEnd")
  expect(await framesIn(studio, "dot")).toEqual(["pictures/dot.png", ".... .... ####"])
  await studio.isBuilt()
  await studio.says("#keys", /Tap here/)
  await eventually(async () => {
    await studio.page.tap("[data-key=right]")
    expect(await studio.status()).toMatch(/Score/)
  })
  expect(await studio.page.evaluate(() => document.documentElement.scrollWidth)).toBe(TABLET.viewport.width)
})

test("a PNG is imported as frames, and what is no PNG is refused", async () => {
  const studio = await Studio.making("Empty game", "Import")
  await studio.pick("Import a PNG", fileOf("notes.png", "These are words."))
  await studio.says("dialog", /PNG/)
  await studio.press("Close")
  const frames = [0, 1].map((frame) => cellsOf(SIZE, (x, y) => Number(x === y + frame)))
  await studio.pick("Import a PNG", fileOf("My walk.png", writeFrames(frames)))
  await studio.answer({ "Its name": "walk", "Width in": SIZE.width }, "Import it")
  expect(await framesIn(studio, "walk")).toEqual(["pictures/walk.4x3.png", "#... .#.. ..#.", ".#.. ..#. ...#"])
})

test("a map is painted with its tiles, and gets a new one", async () => {
  const studio = await Studio.making("Empty game", "Maze")
  await studio.press("New map")
  await studio.answer({ "Its name": "cave", "Width in": 5, "Height in": 2 }, "Paint it")
  await drag(studio, [0, 1], [4, 1], 5)
  await studio.press("Add a tile")
  await studio.answer({ "Its name": "lava", "Its letter": "~" }, "Add it")
  await studio.page.mouse.click(...(await studio.cell(2, 0, 5)))
  expect(await studio.text("maps/cave.txt")).toBe("..~..\n#####\n")

  await studio.press("index.ts")
  await studio.replace('drawText("Hello!", 48, 20)', "drawMap()")
  await studio.replace("  draw,", "  draw,\n  start: () => loadMap(cave),")
  await studio.importAll()
  await eventually(async () => expect((await studio.pixels()).slice(24 * 128, 25 * 128).join("")).toMatch(/^1{40}0+$/))
})
