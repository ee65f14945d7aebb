import type { Saves } from "../../../sim/core/saves"
import { formatSaves, MAX_SAVES_BYTES, parseSaves, prepareExport } from "../../../sim/core/saves-text"
import { loadBuild } from "../../../sim/web/built"
import { download, element, showText } from "../../../sim/web/page"
import { ARCH_IDS, type ArchId, CHIPS } from "../../boards/chips"
import { type Board, MAX_BOARD_BYTES, parseBoard } from "../../boards/schema"
import { wiringPicture } from "../../boards/wiring"
import { checkRuntime, MAX_RUNTIME_BYTES, type RuntimeImage } from "../esp-image"
import { RELEASE_URL, runtimeName } from "../image"
import { type Backup, type Connection, install, pinsQuestion, readContents } from "../install"
import { checkNetwork, type NetworkChange } from "../network"
import { handedFacts } from "./hand-over"
import { withBoard } from "./serial"

/** The boards in boards/, which the bundler puts here. */
declare const KNOWN_BOARDS: Record<string, Board>

const firmware = handedFacts().then(loadBuild)
const FROM_FILE = "file"
const RECOMMENDED = "snake_devkitc"
const C3_WARNING = "Do not buy this one: a new C3 is of revision v1.1, which the runtime refuses. An older one works."
const WARNINGS: Record<string, string> = {
  snake_heltec_v2: "Its 26 MHz crystal makes it a third slower, and it gets no Wi-Fi.",
  snake_s3_devkitc: "Take one with a WROOM-1 module, and use its port marked UART.",
}
const input = (id: string): HTMLInputElement => element(id)
const choice = element<HTMLSelectElement>("board")
/** Until a board is chosen, the recommended one only stands in. The choice outlasts a look at the manual. */
const CHOSEN = "snake-handheld board"
const chosenBefore = (): string | null => sessionStorage.getItem(CHOSEN)
const progress = element<HTMLProgressElement>("progress")

async function pickedFile(id: string, limit: number): Promise<{ name: string; bytes: Uint8Array } | undefined> {
  const [file] = input(id).files ?? []
  return file && { name: file.name, bytes: new Uint8Array(await file.slice(0, limit + 1).arrayBuffer()) }
}

async function chosenBoard(): Promise<Board | undefined> {
  if (choice.value !== FROM_FILE) return KNOWN_BOARDS[choice.value]
  const file = await pickedFile("board-file", MAX_BOARD_BYTES)
  if (!file) throw new Error("Pick your board's file.")
  return parseBoard(file.name, file.bytes)
}

async function showChoice(): Promise<void> {
  element("own-board").hidden = choice.value !== FROM_FILE
  const picture = element<HTMLImageElement>("wiring")
  picture.hidden = true
  const board = choice.value === FROM_FILE && !input("board-file").value ? undefined : await chosenBoard()
  showText("warning", board?.archId === "esp32c3" ? C3_WARNING : WARNINGS[choice.value])
  showText("unwired", board ? undefined : "Choose a board above to see its wiring.")
  if (board)
    Object.assign(picture, { src: `data:image/svg+xml,${encodeURIComponent(wiringPicture(board))}`, hidden: false })
}

/** The file that the user has picked, or else the one beside this page. GitHub lets no page download it. */
async function runtimeFor(archId: ArchId): Promise<RuntimeImage> {
  const picked = await pickedFile("runtime", MAX_RUNTIME_BYTES)
  if (picked) return checkRuntime(picked.name, picked.bytes, archId)
  const name = runtimeName(archId)
  const link = document.querySelector<HTMLLinkElement>(`link[rel="runtime"][title="${name}"]`)
  const response = await fetch(link?.href ?? `runtimes/${name}`).catch(() => undefined)
  if (response?.ok) return checkRuntime(name, new Uint8Array(await response.arrayBuffer()), archId)
  element<HTMLDetailsElement>("runtimes").open = true
  throw new Error(
    `Download the runtime for the ${CHIPS[archId].name} under "Runtime", pick that file, and connect again.`,
  )
}

async function importedSaves(): Promise<Saves | undefined> {
  const file = await pickedFile("import", MAX_SAVES_BYTES)
  try {
    return file && parseSaves(file.bytes)
  } catch (error) {
    throw new Error(`Cannot import ${file?.name}: ${(error as Error).message}.`)
  }
}

function networkChange(): NetworkChange {
  const [name, password, server] = ["network", "password", "server"].map((id) => input(id).value || undefined)
  if (password && input("open").checked) throw new Error("An open network has no password. Clear one of the two.")
  const change = { name, password: input("open").checked ? "" : password, server, off: input("off").checked }
  checkNetwork(change)
  return change
}

function backup(mac: string): Backup {
  const key = `snake-handheld flashing ${mac}`
  return {
    place: "this browser, along with any Wi-Fi password",
    read: () => JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined,
    write: (contents) => localStorage.setItem(key, JSON.stringify(contents)),
    remove: () => localStorage.removeItem(key),
  }
}

const showReport = (): void => element("report").scrollIntoView({ block: "nearest" })

function tell(line: string): void {
  element("steps").append(`${line}\n`)
  showReport()
}

async function onBoard(work: (connection: Connection) => Promise<void>): Promise<void> {
  const port = await navigator.serial.requestPort().catch(() => {
    throw new Error("No board was chosen. If the list was empty, try a USB cable that carries data.")
  })
  tell("Connecting")
  progress.hidden = false
  progress.removeAttribute("value")
  await withBoard(port, { progress: (value) => Object.assign(progress, { value }), tell }, work)
}

function mayChangePins(known: Board, wanted: Board): Promise<boolean> {
  const dialog = element<HTMLDialogElement>("pins")
  element("pins-question").textContent = pinsQuestion(known, wanted)
  dialog.returnValue = ""
  dialog.showModal()
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "change"), { once: true }),
  )
}

/** What was meant for one board must not reach the next. */
function clearChoices(): void {
  const network = input("same-network").checked ? [] : ["network", "password", "server", "open"]
  for (const id of [...network, "off", "import", "any-revision"]) {
    if (input(id).type === "checkbox") input(id).checked = false
    else input(id).value = ""
  }
}

async function flash(): Promise<void> {
  const [board, imported, build] = await Promise.all([chosenBoard(), importedSaves(), firmware])
  const job = {
    build,
    board: chosenBefore() ? board : undefined,
    async askForBoard(archId: ArchId): Promise<Board> {
      if (board?.archId === archId) return board
      throw new Error(`This ${CHIPS[archId].name} has not been a handheld before. Choose which one it is.`)
    },
    mayChangePins,
    runtime: runtimeFor,
    backup,
    network: networkChange(),
    imported,
    anyRevision: { isAsked: input("any-revision").checked, how: 'tick "Any revision" under "Runtime"' },
    tell,
  }
  await onBoard((connection) => install(connection, job))
  clearChoices()
}

async function exportSaves(connection: Connection): Promise<void> {
  const contents = await readContents(await firmware, connection, backup(connection.mac).read())
  await connection.release()
  const { saves, remark = "" } = prepareExport(contents.saves)
  download("snake-handheld-saves.json", formatSaves(saves), "application/json")
  tell(`Done. The saves are in your downloads. ${remark}`)
}

const form = element<HTMLFieldSetElement>("form")

function complain(error: Error): void {
  showText("problem", error.message)
  showReport()
}

/** One thing at a time. */
async function run(action: () => Promise<void>): Promise<void> {
  showText("problem", undefined)
  element("steps").textContent = ""
  form.disabled = true
  await action().catch(complain)
  form.disabled = false
  progress.hidden = true
}

for (const [id, { devName, archId }] of Object.entries(KNOWN_BOARDS)) {
  const remark = id === RECOMMENDED ? " (recommended)" : archId === "esp32c3" ? " (only older ones)" : ""
  choice.add(new Option(devName + remark, id), choice.length - 2)
}
choice.value = chosenBefore() ?? RECOMMENDED
choice.addEventListener("change", () => sessionStorage.setItem(CHOSEN, choice.value))
showChoice().catch(complain)
firmware.then(({ games }) => showText("games", `The board gets ${games.map(({ name }) => name).join(", ")}.`), complain)
for (const control of [choice, input("board-file")]) {
  control.addEventListener("change", () => {
    if (navigator.serial) showText("problem", undefined)
    showChoice().catch(complain)
  })
}
for (const archId of ARCH_IDS) {
  const href = `${RELEASE_URL}/${runtimeName(archId)}`
  element("downloads").append(
    Object.assign(document.createElement("a"), { href, textContent: CHIPS[archId].name }),
    " ",
  )
}
if (navigator.serial) {
  element("connect").addEventListener("click", () => run(flash))
  element("export").addEventListener("click", () => run(() => onBoard(exportSaves)))
  addEventListener("beforeunload", (event) => form.disabled && event.preventDefault())
} else {
  form.disabled = true
  const cause = isSecureContext
    ? "This browser has no Web Serial"
    : "Web Serial needs an https address, or this computer's own"
  showText("problem", `${cause}. Use Chrome or Edge on a computer, or "snake-handheld flash" in a terminal.`)
}
