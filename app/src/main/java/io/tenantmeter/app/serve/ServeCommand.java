package io.tenantmeter.app.serve;

import picocli.CommandLine.Command;

@Command(name = "serve")
public final class ServeCommand {}
