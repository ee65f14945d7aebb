#!/usr/bin/env node
// Stands in for esptool and a board: the "port" is a file that holds the board's flash.
// It speaks as the version in ESPTOOL_VERSION does, and is as strict about spelling.
import { readFileSync, writeFileSync } from "node:fs"
import { parseArgs } from "node:util"

const {
  ESPTOOL_VERSION: version = "5.1.0",
  BOARD_CHIP: chip = "ESP32-C3",
  BOARD_REVISION: revision = "0.4",
  BOARD_CRYSTAL: crystal = "40",
  CABLE_FAILS_AT: failsAt,
  BRIDGE_IS_LOSSY: isLossy,
  ESPTOOL_IS_DEBIANS: isDebians,
} = process.env
const options = Object.fromEntries(["chip", "port", "baud", "after"].map((name) => [name, { type: "string" }]))
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const [command, address, ...rest] = positionals
const isOld = version.startsWith("4")
const spelt = (word) => (isOld ? word.replace("-", "_") : word)

function fail(message) {
  console.error(`A fatal error occurred: ${message}`)
  process.exit(2)
}

console.log(`esptool v${version}`)
if (command === "version") process.exit(0)
if (!["no-reset", "hard-reset"].map(spelt).includes(values.after)) fail(`no such reset: ${values.after}`)
if (chip === "ESP32")
  console.log("Detecting chip type... Unsupported detection protocol, switching and trying again...")
console.log(`Detecting chip type... ${chip}`)
console.log(`${isOld ? "Chip is" : "Chip type:         "} ${chip} (QFN32) (revision v${revision})`)
console.log(`${isOld ? "Crystal is" : "Crystal frequency: "} ${crystal}MHz\nMAC:                34:85:18:00:00:01`)

if (isDebians) {
  console.error(
    "FileNotFoundError: [Errno 2] No such file or directory: 'esptool/targets/stub_flasher/stub_flasher_32.json'",
  )
  process.exit(1)
}
if (isLossy && Number(values.baud) > 115_200 && command === spelt("read-flash")) fail("Corrupt data")

const flash = readFileSync(values.port)
const start = Number(address)
if (command === spelt("read-flash")) writeFileSync(rest[1], flash.subarray(start, start + Number(rest[0])))
else if (command === spelt("write-flash")) {
  const image = readFileSync(rest[0])
  const highest = image.readUInt16LE(17)
  const [major, minor] = revision.split(".").map(Number)
  if (100 * major + minor > highest) fail(`${rest[0]} requires another chip revision. Use --force to flash anyway.`)
  // A sector is erased only when its turn comes.
  flash.set(image.subarray(0, failsAt && Number(failsAt) - start), start)
  if (failsAt) flash.fill(0xff, Number(failsAt), Number(failsAt) + 0x1000)
  writeFileSync(values.port, flash)
  if (failsAt) fail("The chip stopped responding.")
} else if (command !== spelt("read-mac")) fail(`no such command: ${command}`)
if (values.after === spelt("hard-reset")) console.log("Hard resetting via RTS pin...")
