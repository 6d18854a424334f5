package dev.purlin.simulator.core;

/**
 * What is kept of an uploaded file, which may be larger than the heap.
 *
 * @param checksum in hex, by the request's {@code checksum-algorithm}, or else SHA-256
 * @param head the first 64 KiB, one character for each byte
 */
public record Upload(String filename, long size, String checksum, String head) {}
