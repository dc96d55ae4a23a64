package io.tenantmeter.server.routes;

import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.analysis.chargeback.Bill;
import io.tenantmeter.analysis.chargeback.BillCsv;
import io.tenantmeter.analysis.chargeback.Chargeback;
import io.tenantmeter.analysis.chargeback.PriceText;
import io.tenantmeter.analysis.chargeback.Prices;
import io.tenantmeter.analysis.chargeback.Rates;
import io.tenantmeter.analysis.chargeback.RatesFile;
import io.tenantmeter.server.api.Format;
import io.tenantmeter.server.api.Parameters;
import io.tenantmeter.server.api.QueryParameters;
import io.tenantmeter.server.security.Access;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bill over HTTP, at the server's rates or at prices in the request. */
final class ChargebackRoute {
  private static final List<String> PRICES = List.of("vcoreHour", "memoryGbHour", "currency");

  private ChargebackRoute() {}

  static Route of(@Nullable Rates serverRates) {
    return Route.get(
        "/v1/clusters/{cluster}/chargeback",
        QueryParameters.namesAnd("format", "vcoreHour", "memoryGbHour", "currency"),
        request -> answer(request, serverRates));
  }

  private static Answer answer(ApiRequest request, @Nullable Rates serverRates) {
    Format format =
        request.parameters().choice("format", List.of(Format.JSON, Format.CSV), Format.JSON);
    Bill bill = bill(request, rates(request.parameters(), serverRates));
    return format == Format.JSON
        ? Answer.json(bill)
        : Answer.csv(bill.cluster() + "-chargeback.csv", BillCsv.of(bill))
            .header("Tenantmeter-Caught-Up", Boolean.toString(bill.caughtUp()));
  }

  private static Bill bill(ApiRequest request, Rates rates) {
    Query query = request.query();
    Access access = request.access();
    if (!access.limited()) {
      return Chargeback.bill(request.reports(), request.cluster(), query, rates);
    }
    // A share of the idle cost depends on every tenant, and must not depend on who asks.
    return Chargeback.billFor(
        tenant -> access.sees(query.tenantType(), tenant),
        request.unlimitedReports(),
        request.cluster(),
        query,
        rates);
  }

  private static Rates rates(Parameters parameters, @Nullable Rates serverRates) {
    if (PRICES.stream().anyMatch(name -> parameters.text(name) != null)) {
      Prices prices =
          new Prices(price(parameters, "vcoreHour"), price(parameters, "memoryGbHour"), Map.of());
      return Rates.flat(RatesFile.currency(parameters.required("currency")), prices);
    }
    if (serverRates == null) {
      throw new BadQueryException(
          "This server has no rates. Give --rates FILE to `serve` or `chargeback`, or add the"
              + " parameters vcoreHour, memoryGbHour and currency to the request");
    }
    return serverRates;
  }

  private static BigDecimal price(Parameters parameters, String name) {
    String text = parameters.required(name).strip();
    return PriceText.parse(text)
        .orElseThrow(() -> new BadQueryException(PriceText.complaint(name, text)));
  }
}
