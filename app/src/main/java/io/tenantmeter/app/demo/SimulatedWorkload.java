package io.tenantmeter.app.demo;

import java.util.List;

/**
 * The applications that some accounts submit to one queue.
 *
 * @param users earlier ones submit more often
 */
record SimulatedWorkload(
    String queue, List<String> users, Arrivals arrivals, Shape shape, Use use) {
  /**
   * How often applications arrive.
   *
   * @param fromDay the day of the simulation on which they begin to
   */
  record Arrivals(Rhythm rhythm, double peakPerHour, int fromDay) {
    Arrivals(Rhythm rhythm, double peakPerHour) {
      this(rhythm, peakPerHour, 0);
    }
  }

  /**
   * What a mean application asks for.
   *
   * @param rejected the part of its requests whose placement constraints cannot be met
   */
  record Shape(int containers, SimulatedSize size, int minutes, double rejected) {
    Shape(int containers, SimulatedSize size, int minutes) {
      this(containers, size, minutes, 0);
    }
  }

  /** The mean part of its allocation that a container uses. */
  record Use(double cpu, double memory) {}
}
