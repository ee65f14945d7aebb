import { dictionary } from "@zxcvbn-ts/language-common"
import { z } from "zod"
import { LONGEST_NAME } from "../../src/console/link/protocol"

export const NAME_LENGTH = { least: 2, most: LONGEST_NAME }
export const PASSWORD_LENGTH = { least: 8, most: 200 }
export const LONGEST_LABEL = 30

const NAME_RULE = `A name has ${NAME_LENGTH.least} to ${NAME_LENGTH.most} letters from a to z, digits, - or _.`
const PASSWORD_RULE = `A password has ${PASSWORD_LENGTH.least} to ${PASSWORD_LENGTH.most} characters.`

const MISTYPED = "The two passwords differ. Type them again."
const COMMON = new Set(dictionary["passwords-common"].filter(({ length }) => length >= PASSWORD_LENGTH.least))

/** The list leaves out what is one short piece over and over. */
const isUncommon = (password: string): boolean =>
  !COMMON.has(password.toLowerCase()) && !/^(.{1,4})\1+$/s.test(password)

/** These are the characters that the panel shows as they are. */
export const NAME = z
  .string(NAME_RULE)
  .trim()
  .max(NAME_LENGTH.most, `That name is too long. ${NAME_RULE}`)
  .regex(new RegExp(`^[\\w-]{${NAME_LENGTH.least},${NAME_LENGTH.most}}$`), NAME_RULE)
/** On a command line, a leading dash would pass for an option. */
export const NEW_NAME = NAME.regex(/^[^-]/, "A name cannot begin with -.")
const newPassword = z
  .string(PASSWORD_RULE)
  .min(PASSWORD_LENGTH.least, PASSWORD_RULE)
  .max(PASSWORD_LENGTH.most, PASSWORD_RULE)
  .refine(isUncommon, "That password is among the commonest, so it is easy to guess. Choose another.")
const password = z.string("Give your password.").max(PASSWORD_LENGTH.most, PASSWORD_RULE)

/** The page of ours that the visitor was on the way to. */
export const ONWARD = z
  .string()
  .regex(/^\/(play|players|tables|leaderboard|games|handheld|studio)\b[\w/?=&%+-]*$/)
  .catch("")
/** How many rows of a list come before a page of it. */
export const SKIP = z.coerce.number().pipe(z.int32().positive()).catch(0)
const optional = z.string().default("")
/** A script need not repeat a password. */
const again = z.string().optional()
const choice = { next: newPassword, again }
const isRepeated = (fields: { next: string; again?: string }): boolean => (fields.again ?? fields.next) === fields.next

export const SIGN_UP = z
  .object({ name: NEW_NAME, password: newPassword, again, invite: optional, onward: ONWARD })
  .refine(({ password, again }) => isRepeated({ next: password, again }), MISTYPED)
export const SIGN_IN = z.object({ name: NAME, password, onward: ONWARD })
export const NEW_PASSWORD = z.object({ password, ...choice }).refine(isRepeated, MISTYPED)
export const RESET = z.object(choice).refine(isRepeated, MISTYPED)
export const DELETE = z.object({ password, viewer: z.string("That page is out of date. Nothing was deleted.") })
export const LINK = z.object({
  code: z.string("Give the code that the handheld shows.").regex(/^\P{Cc}*$/u, "A code has only letters and digits."),
  label: z
    .string()
    .trim()
    .max(LONGEST_LABEL, `A handheld's name has at most ${LONGEST_LABEL} characters.`)
    .regex(/^\P{Cc}*$/u, "A handheld's name cannot hold control characters.")
    .default(""),
})
export const UNLINK = z.object({ link: z.hex("That is not one of your handhelds.") })
export const NOTHING = z.object({})
