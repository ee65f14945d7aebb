export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" })
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" }

export const ordinal = (place: number): string => place + ENDINGS[ORDINALS.select(place)]

/** Control characters could steer a teacher's terminal, and PostgreSQL refuses a NUL. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "?")
