import { button, h, row } from "./dom"

type Content = Parameters<typeof row>

/** It closes on Esc, and by its last button. */
export function showDialog(title: string, ...content: Content): HTMLDialogElement {
  const dialog = h("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, h("h2", {}, title), content)
  if (!dialog.querySelector("form")) dialog.append(row(button("Close", () => dialog.close())))
  document.body.append(dialog)
  dialog.showModal()
  return dialog
}

/** A form that stays open, with the reason, if `act` throws. */
export function ask(title: string, content: Content, action: string, act: () => unknown): void {
  const fault = h("p", { role: "alert", className: "fault" })
  const confirm = h("button", { className: "main" }, action)
  const form = h(
    "form",
    {},
    content,
    fault,
    row(
      confirm,
      button("Cancel", () => dialog.close()),
    ),
  )
  const dialog = showDialog(title, form)
  form.querySelector<HTMLInputElement>("input:not([type=checkbox])")?.select()
  form.onsubmit = async (event) => {
    event.preventDefault()
    confirm.disabled = true
    try {
      await act()
      dialog.close()
    } catch (error) {
      fault.textContent = (error as Error).message
    }
    confirm.disabled = false
  }
}

export function complain(error: unknown): void {
  showDialog("That did not work", h("p", { role: "alert" }, (error as Error).message))
}
