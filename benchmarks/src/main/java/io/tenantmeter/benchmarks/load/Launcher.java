package io.tenantmeter.benchmarks.load;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;

/** Hands out new containers, from applications that each have a queue and a user. */
final class Launcher {
  private static final long CLUSTER_TIMESTAMP = 1_772_000_000_000L;
  private static final int CONTAINERS_PER_LAUNCHING_APPLICATION = 1500;
  private static final long MASTER_MEMORY_MB = 1536;

  record Application(
      String id, String containerPrefix, String queue, String user, int vcores, long memoryMb) {}

  record Container(String id, Application application, int vcores, long memoryMb) {}

  private final class Launch {
    final Application application;
    final int size;
    int launched;

    Launch(Application application, int size) {
      this.application = application;
      this.size = size;
    }

    Container next() {
      launched++;
      String number = (launched < 10 ? "00000" : "0000") + launched;
      String id =
          input == Input.YUNIKORN
              ? new UUID(random.nextLong(), random.nextLong()).toString()
              : application.containerPrefix() + number;
      if (input.isFromCollector() && launched == 1) {
        return new Container(id, application, 1, MASTER_MEMORY_MB);
      }
      // The last third are reducers, or executors of another kind.
      int factor = input.isFromCollector() && 3 * launched > 2 * size ? 2 : 1;
      return new Container(id, application, application.vcores(), factor * application.memoryMb());
    }
  }

  private final Input input;
  private final Shape.Population population;
  private final SplittableRandom random;
  private final Launch[] launching;
  private int applications;

  Launcher(Shape shape, SplittableRandom random) {
    input = shape.input();
    population = shape.population();
    this.random = random;
    launching =
        new Launch[Math.max(8, population.containers() / CONTAINERS_PER_LAUNCHING_APPLICATION)];
    Arrays.setAll(launching, unused -> submit());
  }

  /** From one of the applications that are launching side by side. */
  Container next() {
    int index = random.nextInt(launching.length);
    Launch launch = launching[index];
    Container container = launch.next();
    if (launch.launched == launch.size) {
      launching[index] = submit();
    }
    return container;
  }

  List<Container> wholeApplication() {
    Launch launch = submit();
    return Stream.generate(launch::next).limit(launch.size).toList();
  }

  private Launch submit() {
    String number = String.format(Locale.ROOT, "%d_%04d", CLUSTER_TIMESTAMP, ++applications);
    int largest = population.largestApplication();
    int user = random.nextInt(population.users());
    int vcores = 1 << random.nextInt(3);
    return new Launch(
        new Application(
            "application_" + number,
            "container_e17_" + number + "_01_",
            population.queueName(user % population.queues()),
            "user" + user,
            vcores,
            1024L * vcores * random.nextInt(1, 5)),
        random.nextInt(Math.max(1, largest / 6), largest + 1));
  }
}
