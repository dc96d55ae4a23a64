package io.tenantmeter.app.yarn;

import picocli.CommandLine.Command;

@Command(name = "convert")
public final class ConvertCommand {}
