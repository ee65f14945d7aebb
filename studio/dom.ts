type Child = Node | string | false | undefined | Child[]
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]>

const nodesOf = (children: Child[]): (Node | string)[] =>
  children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child || []))

/** Makes an element. Strings among its children are text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...nodesOf(children))
  return made
}

/** Replaces all that is in `parent`. If the focus was on one of its buttons, it stays at the same place. */
export function fill(parent: HTMLElement, ...children: Child[]): void {
  const buttons = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>("button, a")]
  const focused = buttons().indexOf(document.activeElement as HTMLElement)
  parent.replaceChildren(...nodesOf(children))
  if (focused >= 0)
    buttons()
      .at(Math.min(focused, buttons().length - 1))
      ?.focus()
}

export const button = (label: Child, onclick: () => unknown, properties: Properties<"button"> = {}) =>
  h("button", { type: "button", onclick: () => onclick(), ...properties }, label)

export const row = (...children: Child[]): HTMLElement => h("div", { className: "row" }, children)

export const field = (label: string, control: HTMLElement): HTMLElement => h("label", {}, label, control)

export const numberInput = (value: number, max: number): HTMLInputElement =>
  h("input", { type: "number", min: "1", max: `${max}`, value: `${value}`, required: true })

export const screenshot = (picture: string): HTMLElement =>
  picture
    ? h("img", { className: "shot", alt: "", src: `data:image/png;base64,${picture}` })
    : h("div", { className: "shot" })

export const timeOf = (ms: number): string =>
  new Date(ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })

/** Opens the browser's dialog for files. Nothing happens if none is chosen. */
export function pickFiles(properties: Properties<"input">, use: (files: File[]) => unknown): void {
  const input = h("input", { type: "file", hidden: true, ...properties })
  // Safari sends no event to an input that is not in the page.
  document.body.append(input)
  input.oncancel = () => input.remove()
  input.onchange = () => {
    input.remove()
    return use([...(input.files ?? [])])
  }
  input.click()
}
