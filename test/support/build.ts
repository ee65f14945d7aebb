export { buildFirmware as setup } from "../../tools/build/index"
