import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { open } from "../../support/browser"
import { eventually } from "../../support/cli"

async function inRound(options) {
  const tab = await open(undefined, options)
  await tab.shows(/^Press any arrow/)
  await tab.page.keyboard.press("ArrowLeft")
  await tab.shows(/^Score/)
  return tab
}

/** The buttons that have gone down so far, each with its time. */
async function presses(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.dispatchEvent("#replay", "click")])
  return [...readFileSync(await download.path(), "utf8").matchAll(/^(\d+) \+(\w+)/gm)].map(([, ms, key]) => [key, +ms])
}
const pressed = (page, keys) =>
  eventually(async () => expect((await presses(page)).map(([key]) => key).join(" ")).toBe(keys))

test("the page names the keys for A and B, but on a phone only the buttons", async () => {
  const [desk, phone] = [await open(), await open(undefined, { hasTouch: true, isMobile: true })]
  const labelOfA = ({ page }) => page.$eval("[data-key=a]", (button) => getComputedStyle(button, "::after").content)
  expect(await labelOfA(desk)).toMatch(/key.*X/)
  expect(await desk.page.innerText(".help")).toMatch(/A is X, Space or Enter, B is Z/)
  expect(await phone.page.innerText(".help")).toMatch(/right or A chooses, and left or B goes back\.\s*$/)
})

test("the arrows still steer from a link or button that Tab has led to", async () => {
  const { page } = await inRound()
  for (let tabs = 0; tabs < 3; tabs++) await page.keyboard.press("Tab")
  expect(await page.evaluate(() => document.activeElement.id)).toBe("import")
  await page.keyboard.press("ArrowUp")
  await pressed(page, "left up")
})

test("Tab to a control that needs the arrows pauses the round", async () => {
  const { page, shows } = await inRound()
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Tab"]) await page.keyboard.press(key)
  expect(await page.evaluate(() => document.activeElement.id)).toBe("rewind")
  await shows(/^Snake Paused/)
})

test("keys that come within one frame reach the handheld one by one, in their order", async () => {
  const { page } = await inRound()
  await page.evaluate(() => {
    for (const key of ["ArrowDown", "ArrowRight", "ArrowDown"])
      for (const type of ["keydown", "keyup"])
        document.body.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }))
  })
  await pressed(page, "left down right down")
  const [, [, first], [, second]] = await presses(page)
  expect(second - first).toBeAtLeast(20)
})

test.each(["Shift", "F2", "End"])("%s is any other key", async (key) => {
  const { page } = await inRound()
  await page.keyboard.press(key)
  await pressed(page, "left other")
})

test("in the past, left and right step wherever the focus is, and PrintScreen drops nothing", async () => {
  const { page, says } = await inRound()
  await page.click("summary")
  await page.click("#back")
  await says("#stopped", /Left and right step/)
  const time = async () => Number.parseFloat(await page.textContent("#time"))
  const before = await time()
  for (const key of ["PrintScreen", "ArrowLeft", "ArrowLeft", "w", "ArrowRight"]) await page.keyboard.press(key)
  await page.click("[data-key=left]")
  expect([await time(), await page.isVisible("#rewound")]).toEqual([expect.closeTo(before - 0.02, 3), false])
  await page.keyboard.press("ArrowUp")
  await page.waitForSelector("#rewound")
})

test.each([
  [915, 332],
  [1024, 300],
  [568, 280],
  [360, 640],
])(
  "at %ix%i the screen and buttons are whole, and no notice or file name covers or widens them",
  async (width, height) => {
    const { page, says } = await inRound({ viewport: { width, height }, hasTouch: true })
    const expectClear = async () => {
      await page.evaluate(() => scrollTo(0, 0))
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
      const hidden = await page.$$eval("canvas, [data-key]", (parts) =>
        parts.flatMap((part) => {
          const { left, right, top, bottom } = part.getBoundingClientRect()
          const isInView = [top + 2, bottom - 2].every((y) => document.elementFromPoint((left + right) / 2, y) === part)
          return isInView ? [] : part.ariaLabel
        }),
      )
      expect(hidden).toEqual([])
    }
    await page.setInputFiles("#import", { name: "w".repeat(200), mimeType: "text/plain", buffer: Buffer.from("") })
    await says("#imported", /Cannot import/)
    await page.click("summary")
    await page.click("#back")
    await says("#stopped", /past/)
    await expectClear()
    await page.keyboard.press("ArrowUp")
    await page.waitForSelector("#rewound")
    await expectClear()
  },
)
