package io.tenantmeter.app.demo;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;

/** How a workload's arrivals vary over the day and the week, in UTC. */
enum Rhythm {
  FLAT,
  /** Peaks in the early afternoon; quiet at night and at the weekend. */
  OFFICE,
  /** A sharp peak at the start of each working day. */
  MORNING,
  /** A peak after every midnight. */
  NIGHT;

  private static final double WEEKEND = 0.2;

  /** The part of the peak rate that applies at {@code time}. */
  double at(ZonedDateTime time) {
    double hour = time.getHour() + time.getMinute() / 60.0;
    DayOfWeek day = time.getDayOfWeek();
    double working = day == DayOfWeek.SATURDAY || day == DayOfWeek.SUNDAY ? WEEKEND : 1;
    return switch (this) {
      case FLAT -> 1;
      case OFFICE -> 0.08 + 0.92 * working * bell(hour, 13.5, 3.2);
      case MORNING -> 0.12 + 0.88 * working * bell(hour, 7, 1.3);
      case NIGHT -> 0.15 + 0.85 * bell(hour, 2, 1.6);
    };
  }

  private static double bell(double hour, double peakHour, double widthHours) {
    double distance = Math.IEEEremainder(hour - peakHour, 24) / widthHours;
    return StrictMath.exp(-distance * distance / 2);
  }
}
