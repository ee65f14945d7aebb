// The compiler numbers the names of fields as it meets them, and each use of one after the 248th takes two more
// bytes. So the commonest are mentioned here first, which saves over 1 KB. These lines compile to nothing,
// and a name that is missing or no longer used does no harm.

// biome-ignore lint/suspicious/noExplicitAny: it is never read
const name: any = undefined

name.aim.armed.asleep.bag.bank.beat.best.bonus
name.bonusMoves.bonusOwed.boostKey.bytes.cells.changed.checksum.chests
name.client.commandsRun.controls.create.cruising.cursor.cursorBefore.deaden
name.derived.devAddr.difficulty.direction.doublePressDrops.draw.drawn.due
name.dueAt.earlyKeys.eaten.exit.fault.firstDie.firstRival.firstTrader
name.food.freeCrossing.fromLink.fullRows.fullScreen.halfRows.hanging.hardDropUntil
name.head.heading.heardAt.held.hint.hurried.isChosen.isNew
name.isText.key.laid.landing.lastClearWasHard.lastCommand.laterAim
name.level.lights.lines.lockAt.lowest.lowestRow.maxTurns.memory
name.mover.muted.names.news.occupants.offsets.online
name.options.owedMicros.owedMs.ownKeys.page.pageBefore.panelLost.people
name.peril.phase.position.power.readBuf.readReg.readRegBuf.rebuild
name.remaining.restarts.room.roundPicture.rowMicros.rows.rules.score
name.screen.seats.secondDie.seed.serial.shape.sharedAt.sides
name.softDrop.spare.spun.squares.stage.staleDownUntil.staleDropUntil.staleShiftUntil
name.startsItself.state.step.steps.streak.surePressUntil.swapped.system
name.table.tables.tail.tailStep.take.tapUntil.throws.tick
name.ticksLeft.time.title.tookLastKick.trail.trailStart.turn.turns
name.undoableUntil.unsaved.upTurn.version.view.waiting.waits.winner
name.wiped.writeBuf.writeReg.writeRegBuf.xfer

export {}
