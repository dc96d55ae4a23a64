package io.tenantmeter.app.repair;

import picocli.CommandLine.Command;

@Command(name = "dead-letters")
public final class DeadLettersCommand {}
