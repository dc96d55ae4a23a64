package io.tenantmeter.app.repair;

import picocli.CommandLine.Command;

/** The commands for refused events. */
@Command(
    name = "dead-letters",
    description = "List or replay the events that the pipeline refused.",
    subcommands = {ListDeadLettersCommand.class, ReplayDeadLettersCommand.class})
public final class DeadLettersCommand {}
