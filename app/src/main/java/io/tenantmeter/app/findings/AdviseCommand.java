package io.tenantmeter.app.findings;

import picocli.CommandLine.Command;

@Command(name = "advise")
public final class AdviseCommand {}
