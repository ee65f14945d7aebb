import type { Online } from "../../shell/online"
import { seatHint } from "./rules/hint"
import { createRemoteSeat, followServer, pressRemotely, type RemoteSeat, takeKeyBack } from "./rules/remote-seat"
import { VIEW_BYTES } from "./rules/seat-view"
import { drawRemoteSeat } from "./view/seat"

export const navigatorOnline: Online<RemoteSeat> = {
  viewBytes: VIEW_BYTES,
  createSeat: createRemoteSeat,
  follow: followServer,
  press: pressRemotely,
  takeBack: takeKeyBack,
  draw: drawRemoteSeat,
  hint: seatHint,
}
