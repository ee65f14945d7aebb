export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" })
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" }

export const ordinal = (place: number): string => place + ENDINGS[ORDINALS.select(place)]
