package io.tenantmeter.app.yarn;

import picocli.CommandLine.Command;

@Command(name = "yarn")
public final class CollectYarnCommand {}
