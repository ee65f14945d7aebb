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
  originOf({ headers: { host = "" }, socket }: IncomingMessage): string | undefined {
    const { url, tls } = this.settings
    // Proxies pass on the name with or without its port, or put this machine's address in its place.
    const hostname = URL.parse(`http://${host}`)?.hostname ?? ""
    const isLocal = this.names.has(hostname) || !!isIP(hostname.replace(/^\[|]$/g, ""))
    const isAsTold = [url?.host, url?.hostname, `${url?.host}:443`, `${url?.host}:80`].includes(host.toLowerCase())
    if (url && (isAsTold || (isLocal && this.isProxy(socket.remoteAddress)))) return url.origin
    return tls || isLocal ? URL.parse(`${tls ? "https" : "http"}://${host}`)?.origin : undefined
  }

  whyUnknown({ headers: { host = "" } }: IncomingMessage): string {
    const { url } = this.settings
    return url
      ? `This server was asked for as ${host}, but its --url is ${url.origin}.`
      : `This server does not go by the name ${host}. Whoever runs it can give it that name with --url.`
  }

  /** Why a form is refused whose page lies at another origin than `own`. */
  whyForeign({ headers: { origin }, socket }: IncomingMessage, own: string): string {
    const { url } = this.settings
    const options = [
      origin !== url?.origin && `--url ${origin}`,
      !this.isProxy(socket.remoteAddress) && `--proxy ${unmapped(socket.remoteAddress ?? "")}`,
    ].filter(Boolean)
    return (
      `That form came from ${origin}, but this server was reached as ${own}. Nothing was changed. ` +
      `If the first is this server's proxy, whoever runs the server must start it with ${options.join(" ")}.`
    )
  }

  /** What to type into a browser, for someone who has reached the server at this host and port. */
  pageFor(host: string): string {
    const { url, tls } = this.settings
    const page = url ?? new URL(`${tls ? "https" : "http"}://${host}`)
    return page.protocol === "https:" && page.port ? page.origin : page.host
  }
}
