export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T
}

export function showProblem(message: string): void {
  Object.assign(element("problem"), { textContent: message, hidden: false })
}

export function download(name: string, content: Uint8Array | string, type: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
