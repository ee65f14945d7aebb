import { fromHex, toHex } from "@exodus/bytes/hex.js"
import { parseServerAddress } from "../../sim/core/server-address"
import type { Contents } from "./image"

/** What is to change about a board's online play. What is left out stays as it is. */
export interface NetworkChange {
  name?: string
  /** Empty for an open network. */
  password?: string
  /** The password that was left out stays only if the name does too. */
  isOpenIfNew?: boolean
  server?: string
  /** Forget both. */
  off?: boolean
}

/** The runtime cuts off anything longer. */
const MAX_NAME_BYTES = 31
const PASSWORD_BYTES = { least: 8, most: 63 }

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text)

/** Throws at what cannot work on any board. */
export function checkNetwork({ name, password, server, off }: NetworkChange): void {
  if (off && (name || password || server)) {
    throw new Error("A board cannot both forget its network and get a network or a server.")
  }
  if (name === "" || bytesOf(name ?? "").length > MAX_NAME_BYTES) {
    throw new Error(`The runtime takes a network's name of 1 to ${MAX_NAME_BYTES} bytes.`)
  }
  const { least, most } = PASSWORD_BYTES
  if (password && (bytesOf(password).length < least || bytesOf(password).length > most)) {
    throw new Error(`A Wi-Fi password has ${least} to ${most} letters, or none on an open network.`)
  }
  const address = server === undefined ? "" : parseServerAddress(server)
  if (address.includes("["))
    throw new Error("A board has no IPv6. Give the server's IPv4 address, or a name that has one.")
  if (/\/\/(localhost|127\.[\d.]+|0\.0\.0\.0):/.test(address)) {
    throw new Error(
      `To a board, ${server} is the board itself. Give the address that the server's computer has on the network.`,
    )
  }
}

/** The radio is on only if the board has both a network and a server. */
export function withNetwork({ config, settings, saves }: Contents, change: NetworkChange): Contents {
  const { server: oldServer, ...board } = config
  // With `wssk_connstr`, left by other DeviceScript work, the runtime would call that cloud.
  const { wifi_ssid, wifi_psk, wssk_connstr: _cloud, ...others } = settings
  const offline = { ...board, devNetwork: 1 }
  if (change.off) return { saves, settings: others, config: offline }
  const server = change.server === undefined ? oldServer : parseServerAddress(change.server)
  const name = change.name === undefined ? wifi_ssid : toHex(bytesOf(change.name))
  const keptPassword = change.isOpenIfNew && name !== wifi_ssid ? "" : wifi_psk
  const password = change.password === undefined ? keptPassword : toHex(bytesOf(change.password))
  if (change.password !== undefined && !name) throw new Error("This board has no network yet, so give its name too.")
  if (change.name && !server) throw new Error("Online play needs a server's address as well as a network.")
  if (change.server && !name) throw new Error("Online play needs a network as well as a server's address.")
  return {
    saves,
    settings: { ...others, ...(name && { wifi_ssid: name }), ...(password && { wifi_psk: password }) },
    config: server && name ? { ...board, server } : offline,
  }
}

/** For the user to check; it never shows the password. */
export function describeNetwork({ config, settings }: Contents): string {
  if (!config.server) return ""
  const name = new TextDecoder().decode(fromHex(settings.wifi_ssid))
  return `, the ${settings.wifi_psk ? `network ${name} with its password` : `open network ${name}`}, and the server ${config.server}`
}
