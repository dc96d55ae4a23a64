package io.tenantmeter.app.http;

/** The body of every error, and of an answer that has nothing else to say. */
public record Message(String message) {}
