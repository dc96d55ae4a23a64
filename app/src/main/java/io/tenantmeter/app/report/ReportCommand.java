package io.tenantmeter.app.report;

import picocli.CommandLine.Command;

@Command(name = "report")
public final class ReportCommand {}
