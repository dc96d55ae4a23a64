package io.tenantmeter.app;

import io.tenantmeter.app.yarn.CollectYarnCommand;
import io.tenantmeter.app.yarn.CollectYarnNodeCommand;
import io.tenantmeter.app.yunikorn.CollectYunikornCommand;
import picocli.CommandLine.Command;

/** Groups the collectors. */
@Command(
    name = "collect",
    description = "Follow a live scheduler and send its events.",
    subcommands = {
      CollectYarnCommand.class,
      CollectYarnNodeCommand.class,
      CollectYunikornCommand.class
    })
final class CollectCommand {}
