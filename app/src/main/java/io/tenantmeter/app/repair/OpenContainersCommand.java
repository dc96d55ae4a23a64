package io.tenantmeter.app.repair;

import picocli.CommandLine.Command;

@Command(name = "open-containers")
public final class OpenContainersCommand {}
