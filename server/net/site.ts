import type { IncomingMessage } from "node:http"
import { BlockList, isIP, isIPv6 } from "node:net"
import { hostname } from "node:os"
import proxyAddress from "proxy-addr"

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet("127.0.0.0", 8)
LOOPBACK.addAddress("::1", "ipv6")

export function isLoopback(host: string): boolean {
  return host === "localhost" || LOOPBACK.check(host, isIPv6(host) ? "ipv6" : "ipv4")
}

const unmapped = (address: string): string => address.replace(/^::ffff:(?=\d+\.)/, "")

/** An address as it stands in a URL. */
export const asHost = (address: string): string => (isIPv6(unmapped(address)) ? `[${address}]` : unmapped(address))

/** What limits are counted by. One IPv6 subscriber has a whole /64. */
export function networkOf(address = ""): string {
  if (!isIPv6(unmapped(address))) return unmapped(address)
  const [head, tail = []] = address.split("::").map((half) => (half ? half.split(":") : []))
  return [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail].slice(0, 4).join(":")
}

export interface SiteSettings {
  /** The address that people are told. */
  url?: URL
  tls?: { cert: Buffer; key: Buffer }
  /** The addresses or subnets of proxies whose X-Forwarded-For is believed. */
  proxies?: string[]
}

/** Knows by what names the server goes, and who a request is from. */
export class Site {
  private readonly names = new Set(["localhost", hostname().toLowerCase(), `${hostname().toLowerCase()}.local`])
  private readonly trusts: (address: string, hop: number) => boolean

  constructor(readonly settings: SiteSettings) {
    try {
      this.trusts = proxyAddress.compile(settings.proxies ?? [])
    } catch (error) {
      throw new Error(`--proxy takes IP addresses and subnets: ${(error as Error).message}`)
    }
  }

  isProxy(address = ""): boolean {
    return this.trusts(address, 0)
  }

  clientOf(request: IncomingMessage): string {
    return networkOf(proxyAddress(request, this.trusts))
  }

  /**
   * Ours, as the browser sees it. Undefined for a name that is not ours: any site can point its own name at this
   * machine, but it cannot get a certificate for it here.
   */
  originOf({ headers: { host = "" } }: IncomingMessage): string | undefined {
    const { url, tls } = this.settings
    if (host.toLowerCase() === url?.host) return url.origin
    const asked = URL.parse(`${tls ? "https" : "http"}://${host}`)
    if (!asked) return undefined
    return tls || this.names.has(asked.hostname) || isIP(asked.hostname.replace(/^\[|]$/g, ""))
      ? asked.origin
      : undefined
  }

  /** What to type into a browser, for someone who has reached the server at this host and port. */
  pageFor(host: string): string {
    const { url, tls } = this.settings
    const page = url ?? new URL(`${tls ? "https" : "http"}://${host}`)
    return page.protocol === "https:" && page.port ? page.origin : page.host
  }
}
