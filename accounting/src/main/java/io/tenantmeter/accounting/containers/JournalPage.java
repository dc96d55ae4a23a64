package io.tenantmeter.accounting.containers;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.model.OwnerCodec;
import io.tenantmeter.accounting.model.OwnerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One record of the journal, for one cluster. An entry is a container's full image, or else its new
 * coverage beside a reference to its image, which is all that a usage sample costs.
 */
final class JournalPage {
  private static final int IMAGE = 0;

  /** Stands for an image that a later one has replaced. Nothing writes to it. */
  private static final Container REPLACED = new Container("");

  final long number;
  final String cluster;
  final long wallMs;

  /** The containers that had an image here; some have a later one by now. */
  final List<Container> images = new ArrayList<>();

  int bytes;

  private JournalPage(long number, String cluster, long wallMs) {
    this.number = number;
    this.cluster = cluster;
    this.wallMs = wallMs;
  }

  /** Reads a whole journal, oldest first, into each cluster's map of containers. */
  static List<JournalPage> replay(
      ReadOnlyByteStore store, Function<String, Map<String, Container>> containers, long wallMs) {
    List<JournalPage> pages = new ArrayList<>();
    OwnerPool pool = new OwnerPool();
    store.scanPrefix(
        ContainerKeys.JOURNAL,
        (key, value) -> {
          ByteReader in = ByteReader.versioned(value, ContainerKeys.FORMAT);
          JournalPage page = new JournalPage(in.unsigned(), in.text(), wallMs);
          page.bytes = value.length;
          pages.add(page);
          page.read(in, pages, containers.apply(page.cluster), pool);
          return true;
        });
    return pages;
  }

  /** Gives one cluster's images, oldest first, and keeps none. They lack their later coverage. */
  static void forEachImage(ReadOnlyByteStore store, String cluster, Consumer<Container> out) {
    OwnerPool pool = new OwnerPool();
    Container passedOver = new Container("");
    store.scanPrefix(
        ContainerKeys.JOURNAL,
        (key, value) -> {
          ByteReader in = ByteReader.versioned(value, ContainerKeys.FORMAT);
          JournalPage page = new JournalPage(in.unsigned(), in.text(), 0);
          OwnerCodec owners = OwnerCodec.selfContained(pool);
          while (page.cluster.equals(cluster) && in.hasMore()) {
            if (in.count() == IMAGE) {
              out.accept(Container.read(in.text(), in, owners));
            } else {
              in.count();
              passedOver.readCoverage(in);
            }
          }
          return true;
        });
  }

  private void read(
      ByteReader in, List<JournalPage> pages, Map<String, Container> containers, OwnerPool pool) {
    OwnerCodec owners = OwnerCodec.selfContained(pool);
    while (in.hasMore()) {
      int pagesBack = in.count() - 1;
      if (pagesBack < 0) {
        Container container = Container.read(in.text(), in, owners);
        Container earlier = containers.put(container.id, container);
        if (earlier != null) {
          // Or the heap would have to hold every image, not just every container.
          pages
              .get(Math.toIntExact(earlier.imagePage - pages.get(0).number))
              .images
              .set(earlier.imageIndex, REPLACED);
        }
        holdImage(container);
      } else {
        int index = in.count();
        int at = pages.size() - 1 - pagesBack;
        // With its image gone, the container has been stored whole or imaged again since.
        Container container = at < 0 ? new Container("") : pages.get(at).images.get(index);
        container.readCoverage(in);
        container.sampledSinceImage = true;
      }
    }
  }

  private void holdImage(Container container) {
    container.imagePage = number;
    container.imageIndex = images.size();
    container.sampledSinceImage = false;
    images.add(container);
  }

  /** A page being written. */
  static final class Draft {
    final JournalPage page;

    private final ByteWriter out = new ByteWriter(4096);
    private final OwnerCodec owners = OwnerCodec.selfContained();

    Draft(long number, String cluster, long wallMs) {
      page = new JournalPage(number, cluster, wallMs);
      out.oneByte(ContainerKeys.FORMAT).unsigned(number).text(cluster);
    }

    int bytes() {
      return out.size();
    }

    void addImage(Container container) {
      container.write(out.unsigned(IMAGE).text(container.id), owners);
      page.holdImage(container);
    }

    void addCoverage(Container container) {
      out.unsigned(page.number - container.imagePage + 1).unsigned(container.imageIndex);
      container.writeCoverage(out);
      container.sampledSinceImage = true;
    }

    JournalPage store(SortedByteStore store) {
      store.put(ContainerKeys.page(page.number), out.toBytes());
      page.bytes = out.size();
      return page;
    }
  }
}
