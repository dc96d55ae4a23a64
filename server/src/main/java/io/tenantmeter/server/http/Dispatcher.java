package io.tenantmeter.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.router.JavalinDefaultRoutingApi;
import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.server.api.Parameters;
import io.tenantmeter.server.instances.Deployment;
import io.tenantmeter.server.instances.Peers;
import io.tenantmeter.server.routes.Answer;
import io.tenantmeter.server.routes.ApiRequest;
import io.tenantmeter.server.routes.OperatorRoutes;
import io.tenantmeter.server.routes.Route;
import io.tenantmeter.server.security.Access;
import io.tenantmeter.server.security.Guard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.util.UrlEncoded;

/** Runs handlers within the limits of time and of requests at once. */
final class Dispatcher implements AutoCloseable {
  static final int RUNNING_QUERIES = 8;
  static final int WAITING_QUERIES = 64;
  private static final int RUNNING_WAITS = 32;

  /** A wait ends by its own parameter; this only bounds one that hangs. */
  private static final Duration WAIT_TIMEOUT =
      Duration.ofSeconds(OperatorRoutes.MAX_WAIT_SECONDS + 60L);

  private final Deployment deployment;
  private final Duration timeout;
  private final ThreadPoolExecutor queries =
      pool("query", RUNNING_QUERIES, new ArrayBlockingQueue<>(WAITING_QUERIES));

  // Apart, or two busy instances could each fill their threads with calls to the other.
  private final ThreadPoolExecutor peerQueries =
      pool("peer-query", RUNNING_QUERIES, new ArrayBlockingQueue<>(WAITING_QUERIES));
  private final ThreadPoolExecutor waits = pool("wait", RUNNING_WAITS, new SynchronousQueue<>());

  Dispatcher(Deployment deployment, Duration timeout) {
    this.deployment = deployment;
    this.timeout = timeout;
  }

  void add(JavalinDefaultRoutingApi router, Route route) {
    Handler handler = context -> answer(route, context).send(context);
    router.addHttpHandler(HandlerType.findOrCreate(route.method()), route.path(), handler);
    if (route.method().equals("GET")) {
      // Left alone, Javalin answers HEAD with 200 whatever GET would say.
      router.head(route.path(), handler);
    }
  }

  @Override
  public void close() {
    for (ThreadPoolExecutor pool : List.of(queries, peerQueries, waits)) {
      pool.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
    }
  }

  private Answer answer(Route route, Context context) throws Exception {
    Access access = Guard.accessOf(context);
    boolean forwarded = !access.limited() && context.header(Peers.FORWARDED) != null;
    // No other method has a body here, and a probe, which anyone may call, must not wait for one.
    String body = route.method().equals("POST") ? context.body() : "";
    ApiRequest request =
        new ApiRequest(
            context.pathParamMap(), parameters(context), body, access, deployment, forwarded);
    if (route.kind() == Route.Kind.PAGE || route.kind() == Route.Kind.PROBE) {
      return route.handler().handle(request);
    }
    if (route.kind() != Route.Kind.QUERY) {
      Guard.requireUnlimited(access);
    }
    request.parameters().allowOnly(route.parameters());
    return route.kind() == Route.Kind.WAIT
        ? run(waits, WAIT_TIMEOUT, route, request)
        : run(forwarded ? peerQueries : queries, timeout, route, request);
  }

  /** Javalin's own reading drops a badly escaped parameter, and with it the caller's filter. */
  private static Parameters parameters(Context context) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    try {
      UrlEncoded.decodeTo(
          Objects.toString(context.queryString(), ""),
          (name, value) -> values.computeIfAbsent(name, absent -> new ArrayList<>()).add(value),
          UTF_8);
    } catch (IllegalArgumentException e) {
      throw new BadQueryException(
          "The query string is not URL-encoded UTF-8; write a percent sign as %25");
    }
    return new Parameters(values);
  }

  private static Answer run(
      ThreadPoolExecutor pool, Duration limit, Route route, ApiRequest request) throws Exception {
    Future<Answer> answer;
    try {
      answer = pool.submit(() -> route.handler().handle(request));
    } catch (RejectedExecutionException e) {
      throw new UnavailableException("The server has too many requests at once", e);
    }
    try {
      return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      answer.cancel(true);
      pool.purge();
      throw new UnavailableException(
          "No answer within the request timeout of "
              + limit.toMillis() / 1000.0
              + " s; ask for less, or try again",
          e);
    } catch (CancellationException | InterruptedException e) {
      throw new UnavailableException("The server is stopping", e);
    } catch (ExecutionException e) {
      if (pool.isShutdown()) {
        throw new UnavailableException("The server is stopping", e);
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private static ThreadPoolExecutor pool(
      String name, int threads, BlockingQueue<Runnable> waiting) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads, threads, 1, TimeUnit.MINUTES, waiting, task -> daemon(name, task));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(task, "http-" + name);
    thread.setDaemon(true);
    return thread;
  }
}
