package io.tenantmeter.app.publish;

import picocli.CommandLine.Command;

@Command(name = "publish")
public final class PublishCommand {}
