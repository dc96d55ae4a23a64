package io.tenantmeter.app.chargeback;

import picocli.CommandLine.Command;

@Command(name = "chargeback")
public final class ChargebackCommand {}
