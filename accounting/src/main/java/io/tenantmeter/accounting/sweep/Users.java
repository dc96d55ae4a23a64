package io.tenantmeter.accounting.sweep;

import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.accounting.sums.Block;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The users' accounts. */
final class Users {
  private final SweepClock clock;
  private final Map<String, Account> accounts = new HashMap<>();
  private @Nullable Map<String, Long> statedPending;

  Users(SweepClock clock) {
    this.clock = clock;
  }

  void add(Account account, Load load, int sign) {
    account.add(load, sign);
    if (load instanceof Load.Wait) {
      updatePendingCount(load.subject().user(), account);
    }
  }

  void restore(String user, Level level) {
    Account account = account(user);
    account.level.add(level);
    updatePendingCount(user, account);
  }

  void apply(Snapshot snapshot) {
    boolean wasDerived = statedPending == null;
    statedPending = snapshot.pendingByUser();
    if (statedPending != null) {
      statedPending.keySet().forEach(this::account);
    } else if (wasDerived) {
      return;
    }
    accounts.forEach(this::updatePendingCount);
  }

  void cutInto(Block block) {
    accounts.forEach((user, account) -> account.cutInto(block, user));
    accounts.values().removeIf(account -> account.level.isZero() && account.pendingCount() == 0);
  }

  private void updatePendingCount(String user, Account account) {
    account.setPendingCount(
        statedPending != null
            ? statedPending.getOrDefault(user, 0L)
            : Math.max(0, account.level.waiting()));
  }

  Account account(String user) {
    Account account = accounts.get(user);
    if (account == null) {
      account = new Account(clock, true, null);
      accounts.put(user, account);
    }
    return account;
  }
}
