package io.tenantmeter.app.yunikorn;

import picocli.CommandLine.Command;

@Command(name = "yunikorn")
public final class CollectYunikornCommand {}
