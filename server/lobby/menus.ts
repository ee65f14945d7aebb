// The screens that belong to no game. A row has room for about 24 letters, and a text for six rows.
import { type Act, type Menu, stay, text } from "./screen"

/** So that even the widest letters fit. */
const ADDRESS_PIECES = /.{1,20}/g
const MOST_ADDRESS_ROWS = 3

export function unlinked(link: Act, back: Act): Menu {
  return { title: "This handheld is\nno longer linked here", rows: [["Link it again", link]], back }
}

export function code(letters: string, page: string, back: Act): Menu {
  const pieces = page.match(ADDRESS_PIECES) ?? []
  const address = pieces.length > MOST_ADDRESS_ROWS ? ["the server's page"] : pieces
  const lines = ["In a browser, sign in at", ...address, "and enter this code."]
  return text(`Link this handheld\nCode\t${letters}`, lines, back, stay)
}

export function codeExpired(link: Act, back: Act): Menu {
  return { title: "The code has expired", rows: [["Show a new code", link]], back }
}

export const hasty = (onward: Act): Menu => text("Too many tries", ["Wait a minute.", "", "> Go on"], onward)
