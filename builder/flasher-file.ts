import { toBase64 } from "@exodus/bytes/base64.js"

/** Tells the flasher's page where a runtime lies. */
export const runtimeLink = (name: string, href: string): string =>
  `<link rel="runtime" title="${name}" href="${href}" />`

/**
 * The flasher as one file to download. A page from plain http gets no Web Serial, but a local file does.
 * `read` gives the text of one of the built pages' files, and `home` is the address of their folder.
 */
export async function flasherFile(
  read: (name: string) => Promise<string>,
  firmware: string,
  runtimes: Record<string, Uint8Array | undefined>,
  home: string,
): Promise<string> {
  const [page, style, code] = await Promise.all(["flash.html", "flash.css", "flash.js"].map(read))
  const script = (text: string): string => `<script>${text.replace(/<(\/script|!--)/gi, "\\x3c$1")}</script>`
  const links = Object.entries(runtimes).map(([name, bytes]) =>
    bytes ? runtimeLink(name, `data:application/octet-stream;base64,${toBase64(bytes)}`) : "",
  )
  const inlined: Record<string, string> = {
    "flash.css": `<style>${style}</style>${links.join("")}`,
    "firmware.js": script(firmware),
    "flash.js": script(code),
  }
  return page
    .replace(/href="(\w+\.html)/g, (_, file) => `href="${home}${file}`)
    .replace(
      /<link rel="stylesheet" href="(.*?)" \/>|<script src="(.*?)"><\/script>/g,
      (_, sheet, src) => inlined[sheet ?? src],
    )
}
