import "./hardware/common-names"
// Early, so that it gets the bottom of the heap.
import "./hardware/heap"
import { configureHardware } from "@devicescript/servers"
import { runConsole } from "./console/index"
import { games } from "./games/index"

// No search of the I2C bus for sensors. Whether the radio is on is left to the board's `devNetwork`.
configureHardware({ scanI2C: false })

await runConsole(games)
