package shop.catalog.feed;

/**
 * One request to the feed.
 *
 * @param limit the most items that it takes
 */
record Reader(String subject, Audience audience, int limit) {}
