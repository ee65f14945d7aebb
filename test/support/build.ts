export { buildPackage as setup } from "../../tools/build/index"
