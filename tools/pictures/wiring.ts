import { ARROW_LABELS, type Board, readBoards } from "../boards"

interface Wire {
  pin: string
  part: string
  colour: string
}

const ROW = 34
const TOP = 56
const GROUND = "#333"

function wiresOf(board: Board): Wire[] {
  const pin = (gpio: number): string => (board.$silk?.[gpio] ? `${board.$silk[gpio]} (GPIO ${gpio})` : `GPIO ${gpio}`)
  return [
    { pin: "3V3", part: "OLED VCC", colour: "#d33" },
    { pin: pin(board.i2c.pinSDA), part: "OLED SDA", colour: "#27c" },
    { pin: pin(board.i2c.pinSCL), part: "OLED SCL", colour: "#c90" },
    { pin: "GND", part: "OLED GND", colour: GROUND },
    ...ARROW_LABELS.map((label) => ({
      pin: pin(board.pins[label]),
      part: `${label.toLowerCase()} button`,
      colour: "#293",
    })),
    { pin: pin(board.pins.BUZZER), part: "buzzer + (optional)", colour: "#a4c" },
    { pin: "GND", part: "other leg of each", colour: GROUND },
  ]
}

const escaped = (text: string): string => text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)
const label = (x: number, y: number, anchor: string, fill: string, text: string): string =>
  `<text x="${x}" y="${y + 5}" text-anchor="${anchor}" fill="${fill}">${escaped(text)}</text>`
const box = (x: number, y: number, width: number, height: number, fill: string): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="6" fill="${fill}"/>`

/** A schematic: the pins are in the order of the table, not where they lie on the board. */
function pictureOf(board: Board): string {
  const wires = wiresOf(board)
  const yOf = (row: number): number => TOP + row * ROW
  const last = wires.length - 1
  const height = yOf(last) + 30
  const shapes = wires.flatMap(({ pin, part, colour }, row) => {
    const y = yOf(row)
    const isOled = part.startsWith("OLED")
    return [
      label(190, y, "end", "#fff", pin),
      `<path d="M200 ${y}H${row === last ? 560 : 340}" stroke="${colour}" stroke-width="3"/>`,
      ...(isOled || row === last
        ? []
        : [
            `<path d="M500 ${y}H560V${yOf(last)}" fill="none" stroke="${GROUND}" stroke-width="3"/>`,
            box(340, y - 13, 160, 26, "#445"),
          ]),
      ...(row === last ? [] : [label(350, y, "start", "#fff", part)]),
    ]
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="580" height="${height}" font-family="sans-serif" font-size="14">`,
    box(0, 0, 580, height, "#fff"),
    box(10, 10, 190, height - 20, "#175040"),
    label(105, 26, "middle", "#ffd640", board.devName),
    box(340, TOP - 15, 160, 3 * ROW + 30, "#124"),
    ...shapes,
    "</svg>\n",
  ].join("\n")
}

function sectionOf(board: Board): string {
  return [
    `## ${board.devName}\n`,
    `\`npm run flash -- --board ${board.id}\`\n`,
    `![Wiring of the ${board.devName}](pictures/${board.id}.svg)\n`,
    "| Board pin | Goes to |\n| --- | --- |",
    ...wiresOf(board).map(
      ({ pin, part }) => `| ${pin} | ${part.replace("of each", "of each button and of the buzzer")} |`,
    ),
    `\nThe board's own BOOT button (GPIO ${board.pins.OTHER}) is the key that is no arrow.\n`,
  ].join("\n")
}

/** The wiring page and its pictures, by path. */
export function wiringFiles(): Record<string, string> {
  const boards = readBoards()
  const intro =
    "# Wiring\n\n`npm run pictures` makes this page from the files in `boards/`. The pictures are schematics: find each pin by the\nname printed on the board. The parts are listed in [Building the handheld](building.md).\n"
  return {
    "docs/wiring.md": [intro, ...boards.map(sectionOf)].join("\n"),
    ...Object.fromEntries(boards.map((board) => [`docs/pictures/${board.id}.svg`, pictureOf(board)])),
  }
}
