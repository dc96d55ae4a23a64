package io.tenantmeter.app.demo;

import picocli.CommandLine.Command;

@Command(name = "demo")
public final class DemoCommand {}
