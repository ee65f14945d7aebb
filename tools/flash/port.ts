import { accessSync, constants, existsSync } from "node:fs"

export interface PortInfo {
  path: string
  vendorId?: string
}

/** Espressif, Silicon Labs, WCH and FTDI: the makers of the USB bridges on ESP32 boards. */
const VENDORS = ["303a", "10c4", "1a86", "0403"]

export function choosePort(ports: PortInfo[]): string {
  const paths = ports.filter(({ vendorId }) => VENDORS.includes(vendorId?.toLowerCase() ?? "")).map(({ path }) => path)
  if (!paths.length)
    throw new Error("Found no board. Plug it in with a USB cable that carries data, or name its port with --port.")
  if (paths.length > 1) throw new Error(`Found several boards. Choose one with --port: ${paths.join(", ")}.`)
  // On macOS a tty. device waits for a carrier, and its cu. twin does not.
  return paths[0].replace("/dev/tty.", "/dev/cu.")
}

async function listPorts(): Promise<PortInfo[]> {
  try {
    const { SerialPort } = await import("serialport")
    return await SerialPort.list()
  } catch (error) {
    throw new Error(
      `Cannot list serial ports (${(error as Error).message.split("\n")[0]}). Name the board's port with --port.`,
    )
  }
}

/** The given port or the only board's, once it is known to be usable. */
export async function findPort(given?: string): Promise<string> {
  const port = given ?? choosePort(await listPorts())
  // Windows' ports are no files.
  if (process.platform === "win32") return port
  if (!existsSync(port))
    throw new Error(`There is no port ${port}. Plug the board in, or leave --port out to search for it.`)
  try {
    accessSync(port, constants.R_OK | constants.W_OK)
  } catch {
    throw new Error(`No permission for ${port}. Run "sudo usermod -aG dialout $USER" (uucp on Arch), and log in again.`)
  }
  return port
}
