package io.tenantmeter.sources.yarn.log;

import io.tenantmeter.sources.yarn.QueueNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Rebuilds the Capacity Scheduler's queue tree from the lines that it logs, children first. */
final class QueueTreeLines {
  private static final String CHILD_COUNT = "numChildQueue= ";

  private final QueueNames names;
  private final List<String> paths = new ArrayList<>();

  /** Before Hadoop 3.3 names are short: each entry holds the leaves below a parentless queue. */
  private final Deque<List<String>> subtrees = new ArrayDeque<>();

  QueueTreeLines(QueueNames names) {
    this.names = names;
  }

  void initialized(LogLine line) {
    String word = line.word("Initialized queue: ");
    String name = word.endsWith(":") ? word.substring(0, word.length() - 1) : word;
    if (QueueNames.isPath(name)) {
      paths.add(name);
      names.add(name);
      return;
    }
    boolean whole = addSubtree(name, line.has(CHILD_COUNT) ? line.number(CHILD_COUNT) : 0);
    if (name.equals("root")) {
      if (paths.isEmpty() && whole) {
        paths.addAll(subtrees.element());
      }
      if (!paths.isEmpty()) {
        names.replaceAll(paths);
      }
      paths.clear();
      subtrees.clear();
    }
  }

  private boolean addSubtree(String name, long children) {
    boolean whole = children <= subtrees.size();
    List<String> leaves = new ArrayList<>();
    for (long i = 0; i < children && !subtrees.isEmpty(); i++) {
      subtrees.pop().forEach(leaf -> leaves.add(name + "." + leaf));
    }
    subtrees.push(children == 0 ? List.of(name) : leaves);
    return whole;
  }
}
