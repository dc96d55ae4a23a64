package io.tenantmeter.benchmarks.load;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;

/** Hands out new containers, from applications of 10 to 60 that each have a queue and a user. */
final class Launcher {
  private static final long CLUSTER_TIMESTAMP = 1_772_000_000_000L;
  private static final int CONTAINERS_PER_LAUNCHING_APPLICATION = 1500;

  /** Its containers are all of one size. */
  record Application(
      String id, String containerPrefix, String queue, String user, int vcores, long memoryMb) {}

  record Container(String id, Application application) {}

  private static final class Launch {
    final Application application;
    final int size;
    int launched;

    Launch(Application application, int size) {
      this.application = application;
      this.size = size;
    }
  }

  private final Shape shape;
  private final SplittableRandom random;
  private final Launch[] launching;
  private int applications;

  Launcher(Shape shape, SplittableRandom random) {
    this.shape = shape;
    this.random = random;
    launching = new Launch[Math.max(8, shape.containers() / CONTAINERS_PER_LAUNCHING_APPLICATION)];
    Arrays.setAll(launching, unused -> submit());
  }

  Container next() {
    int index = random.nextInt(launching.length);
    Launch launch = launching[index];
    if (++launch.launched == launch.size) {
      launching[index] = submit();
    }
    String number = (launch.launched < 10 ? "00000" : "0000") + launch.launched;
    return new Container(launch.application.containerPrefix() + number, launch.application);
  }

  private Launch submit() {
    String number = String.format(Locale.ROOT, "%d_%04d", CLUSTER_TIMESTAMP, ++applications);
    int user = random.nextInt(shape.users());
    int vcores = 1 << random.nextInt(3);
    return new Launch(
        new Application(
            "application_" + number,
            "container_e17_" + number + "_01_",
            shape.queueName(user % shape.queues()),
            "user" + user,
            vcores,
            1024L * vcores * random.nextInt(1, 5)),
        random.nextInt(10, 61));
  }
}
