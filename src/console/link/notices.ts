import { SocketFault } from "../../hardware/socket"

// What the link says for itself, as a title, a bar and a text. A star stands for the server's address.

export const NOT_SET_UP =
  "Online\tNo network is set up|To play with other people, flash this handheld with a network and a server, or play on a server's page."
export const CONNECTING = "Online\tConnecting...|*"
export const LINK_LOST = "Online\tThe link is lost|Calling the server again."
export const UNREADABLE = "Online\tNo game server|Something else answers at\n*"
/** The error follows. */
export const CANNOT_SHOW = "Online\tCannot show the race|The server or this firmware has a fault: "
/** The server's own words follow. */
export const ENDED = "Online\tDisconnected|"

export function noticeOf(fault: SocketFault): string {
  if (fault === SocketFault.RadioOff) return NOT_SET_UP
  if (fault === SocketFault.NoNetwork)
    return "Online\tNo Wi-Fi|Check its range, name and password. A XIAO needs its antenna plugged in, and a SuperMini's is weak."
  if (fault === SocketFault.UnknownHost) return "Online\tServer not found|The network does not know\n*"
  if (fault === SocketFault.Tls) return "Online\tNo secure link|No trusted certificate at\n*"
  return "Online\tNo server answers|Is one running at\n*"
}

export const STALLED = "Waiting for the server..."

// A notice's last line.
export const BACK_ONLY = "\n< Back"
export const TRY_AGAIN = "\n< Back\t> Try again"
export const TRYING = "\n< Back\tTrying..."
export const HOLD_TO_LEAVE = "\nHold < to give up\tTrying..."
