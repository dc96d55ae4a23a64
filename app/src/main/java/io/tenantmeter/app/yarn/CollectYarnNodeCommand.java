package io.tenantmeter.app.yarn;

import picocli.CommandLine.Command;

@Command(name = "yarn-node")
public final class CollectYarnNodeCommand {}
