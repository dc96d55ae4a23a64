package io.tenantmeter.server.api;

/**
 * The answer to an order to forget a cluster.
 *
 * @param done false if the order stands but the pipeline has not reached it yet
 */
public record ForgottenCluster(String cluster, boolean done) {}
