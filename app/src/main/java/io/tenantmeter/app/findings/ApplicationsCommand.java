package io.tenantmeter.app.findings;

import picocli.CommandLine.Command;

@Command(name = "applications")
public final class ApplicationsCommand {}
