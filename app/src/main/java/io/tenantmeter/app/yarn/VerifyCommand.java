package io.tenantmeter.app.yarn;

import picocli.CommandLine.Command;

@Command(name = "verify")
public final class VerifyCommand {}
