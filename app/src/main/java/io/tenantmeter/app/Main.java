package io.tenantmeter.app;

import io.tenantmeter.app.chargeback.ChargebackCommand;
import io.tenantmeter.app.demo.DemoCommand;
import io.tenantmeter.app.findings.AdviseCommand;
import io.tenantmeter.app.findings.ApplicationsCommand;
import io.tenantmeter.app.publish.PublishCommand;
import io.tenantmeter.app.repair.DeadLettersCommand;
import io.tenantmeter.app.repair.ForgetCommand;
import io.tenantmeter.app.repair.OpenContainersCommand;
import io.tenantmeter.app.report.ReportCommand;
import io.tenantmeter.app.serve.ServeCommand;
import io.tenantmeter.app.yarn.ConvertCommand;
import io.tenantmeter.app.yarn.VerifyCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
    name = "tenantmeter",
    mixinStandardHelpOptions = true,
    subcommands = {
      DemoCommand.class,
      ServeCommand.class,
      PublishCommand.class,
      ReportCommand.class,
      ChargebackCommand.class,
      AdviseCommand.class,
      ApplicationsCommand.class,
      ConvertCommand.class,
      CollectCommand.class,
      VerifyCommand.class,
      DeadLettersCommand.class,
      OpenContainersCommand.class,
      ForgetCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }
}
