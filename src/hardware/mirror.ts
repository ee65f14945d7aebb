import { isSimulator } from "@devicescript/core"
import { startIndexedScreen } from "@devicescript/drivers/src/indexedscreen"
import { type Image, Palette } from "@devicescript/graphics"

async function nothing(): Promise<void> {}

/** Sends the frame to DeviceScript's own simulator; undefined on a board. */
export let showMirror: () => Promise<void>

/** That simulator has no I2C, and shows a picture only as an indexed screen. */
export async function startMirror(image: Image): Promise<void> {
  if (!isSimulator()) return
  const display = { image, palette: Palette.monochrome(), init: nothing, show: nothing }
  showMirror = (await startIndexedScreen(display)).show
}
