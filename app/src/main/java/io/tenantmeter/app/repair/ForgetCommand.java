package io.tenantmeter.app.repair;

import picocli.CommandLine.Command;

@Command(name = "forget")
public final class ForgetCommand {}
