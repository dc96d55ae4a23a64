package io.tenantmeter.topology.offline;

import io.tenantmeter.accounting.model.Names;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.offline.OfflineCluster;
import io.tenantmeter.accounting.query.History;
import io.tenantmeter.accounting.query.HistoryReports;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.UnknownClusterException;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.topology.events.EventMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Takes events that have passed the rules, in any order, and then answers queries on them. */
public final class FileLedger {
  private final boolean keepApplications;
  private final Map<String, OfflineCluster> clusters = new HashMap<>();

  /** Without applications it needs less memory, and a drill-down shows none. */
  public FileLedger(boolean keepApplications) {
    this.keepApplications = keepApplications;
  }

  public void accept(Event event) {
    OfflineCluster cluster =
        clusters.computeIfAbsent(event.cluster(), unused -> new OfflineCluster());
    if (event instanceof Event.Snapshot snapshot) {
      cluster.add(EventMapper.snapshot(snapshot.value()));
    } else if (event instanceof Event.Container container) {
      ContainerEvent value = container.value();
      switch (value.getType()) {
        case HEARTBEAT -> cluster.addHeartbeat(value.getTime());
        case USAGE ->
            cluster.add(EventMapper.containerId(value), EventMapper.sample(value, owner(value)));
        default ->
            cluster.add(
                EventMapper.containerId(value), EventMapper.lifecycleEvent(value, this::owner));
      }
    }
  }

  /** To be called once, after the last event. */
  public Reports finish() {
    Map<String, History> histories = new TreeMap<>(Names.ORDER);
    clusters.forEach((name, cluster) -> histories.put(name, cluster.finish()));
    clusters.clear();
    return new FileReports(histories);
  }

  private Owner owner(ContainerEvent event) {
    Owner owner = EventMapper.owner(event);
    return keepApplications ? owner : new Owner(owner.queue(), owner.user(), null);
  }

  private static final class FileReports extends HistoryReports {
    private final Map<String, History> histories;

    FileReports(Map<String, History> histories) {
      this.histories = histories;
    }

    @Override
    public List<ClusterSpan> clusters() {
      return histories.entrySet().stream()
          .map(entry -> ClusterSpan.of(entry.getKey(), entry.getValue().span(), null))
          .toList();
    }

    @Override
    protected <T> T read(String cluster, Function<History, T> reading) {
      History history = histories.get(cluster);
      if (history == null) {
        throw new UnknownClusterException(cluster);
      }
      return reading.apply(history);
    }
  }
}
