package io.tenantmeter.server.api;

/** The body of every error, and of an answer that has nothing else to say. */
public record Message(String message) {}
