// The compiler numbers the names of fields as it meets them, and each use of one after the 248th takes two more
// bytes. So the commonest are mentioned here first, which saves over 1 KB. These lines compile to nothing,
// and a name that is missing or no longer used does no harm.

// biome-ignore lint/suspicious/noExplicitAny: it is never read
const name: any = undefined

name.Options.Ranked.Score._eventHandlers._reportHandlers.a.aehmmhmmm.aim
name.armed.asleep.bag.bank.beat.best.bonus.bonusMoves
name.bonusOwed.boostKey.cells.changed.checksum.chests.client.commandsRun
name.controls.create.createSeat.cursor.cursorBefore.deaden.derived.devAddr
name.difficulty.dimmed.direction.doublePressDrops.draw.drawn.due.dueAt
name.earlyKeys.eaten.emit.erased.exit.fault.firstDie.firstRival
name.firstTrader.fixedHints.follow.food.freeCrossing.fromLink.fullRows.fullScreen
name.game.halfRows.hanging.hardDropUntil.head.heading.heardAt.held
name.hint.hints.hurried.ignoresRepeats.isLeft.isNew.isPaused.isRanked
name.isText.key.laid.landing.lastClearWasHard.lastCommand.lastScore.lastTable
name.laterAim.level.lights.lines.link.listed.lockAt.lowest
name.lowestRow.m.maxTurns.memory.mmhheeaaa.mover.mqty.mt
name.muted.needsRebuild.newerShift.news.note.notice.occupants.offeredAt
name.offsets.online.options.owedMicros.ownKeys.page.pageBefore
name.panelLost.people.peril.phase.picture.poll.position.power
name.press.pressAgain.ranked.readBuf.readReg.readRegBuf.rebuild.remaining
name.restarts.room.rowMicros.rows.rules.run.saved.score
name.scores.screen.seat.seats.secondDie.seed.serial.setRepeats
name.shape.sides.slipTo.softDrop.spare.spun.squares.stage
name.staleDownUntil.staleDropUntil.staleShiftUntil.startsItself.state.step.steps.streak
name.surePressUntil.swapped.system.table.tables.tail.tailStep.take
name.takeBack.tapUntil.tappingUntil.throws.tick.ticksLeft.time.title
name.tookLastKick.trail.trailStart.turn.turns.undoableUntil.unsaved.upTurn
name.version.view.viewBytes.waiting.waits.winner.wiped.writeBuf
name.writeReg.writeRegBuf.xfer
name[" "]["*"]["-"]["."]["3V3"]["Easy|Normal|Hard"]
name["Game over"]["Leaving the race..."]["\n"]["\t{0}"]["gave way"]["pause menu"]
name["self-test"]["{0}"]["{0} {1}"]["{0} {1}\t{2}"]["{0}.o"]["{0}.p"]
name["{0}.r"]["{0}\n{1}"]["{0}\t{1}"]["|"]

export {}
