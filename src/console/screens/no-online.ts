import { showPage } from "./dialogs"

// Takes the place of online.ts in a build without online play.

export async function playOnline(): Promise<void> {
  await showPage("notice", "Online", "This handheld was built without online play.\n\n< Back")
}
