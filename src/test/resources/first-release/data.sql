-- What release 1.0.0 (commit 26d48db) stored for a few calls of its API, as pg_dump --data-only --column-inserts
-- wrote it, without the session settings. export.csv is that release's export of the same data. Edit neither.
INSERT INTO public.cache_change ("position", domain, key, adds) VALUES
	(1799076452555658, '*', NULL, true),
	(1799076453862603, 'dictionaries', 'categories', true),
	(1799076453862604, 'dictionaries', '*', true),
	(1799076453929652, 'dictionaries', 'categories', true),
	(1799076453929653, 'dictionaries', '*', true),
	(1799076453972542, 'dictionaries', 'locations', true),
	(1799076453972543, 'dictionaries', '*', true),
	(1799076454008152, 'dictionaries', 'locations', true),
	(1799076454008153, 'dictionaries', '*', true),
	(1799076454035772, 'dictionaries', 'locations', true),
	(1799076454035773, 'dictionaries', '*', true),
	(1799076454110240, 'product-groups', 'fjord', true),
	(1799076454110241, 'products', '1', true),
	(1799076454143716, 'products', '2', true),
	(1799076454167365, 'products', '3', true),
	(1799076454198659, 'products', '4', true),
	(1799076454318394, 'products', '5', true),
	(1799076454502653, 'products', '4', false),
	(1799076454935633, 'users', 'bea', true);
INSERT INTO public.cache_log_state (only_row, last_position, pruned_position, identity, voided_at) VALUES
	(true, 1799076454935633, 1799076451170062, '00000001 16400 a3eefb4374a26023c270f3dfdb50e45c', '2027-01-04 15:27:32.55572+00');
INSERT INTO public.cache_source (domain, source, key_expression) VALUES
	('dictionaries', 'public.dictionary_entry', 'dictionary'),
	('dictionaries', 'public.dictionary_entry', '''*'''),
	('users', 'public.user_profile', 'id'),
	('products', 'public.product', 'id'),
	('product-groups', 'public.product', 'group_code'),
	('operations', 'public.cache_policy', '''*'''),
	('operations', 'public.cache_pin', '''*'''),
	('operations', 'public.client_block', '''*'''),
	('operations', 'public.cache_order', '''*'''),
	('operations', 'public.audit_entry', '''*''');
INSERT INTO public.dictionary_entry (dictionary, code, label, parent) VALUES
	('categories', 'home', 'Home', NULL),
	('categories', 'vases', 'Vases', 'home'),
	('locations', 'north', 'The north', NULL),
	('locations', 'Shop in Tromsø', 'Our first shop', 'north'),
	('locations', 'default', 'Head office', 'north');
INSERT INTO public.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES
	(1, '1', 'change log', 'SQL', 'db/migration/V1__change_log.sql', -1093644468, 'catalog', '2027-01-04 15:27:31.140096', 33, true),
	(2, '2', 'dictionaries', 'SQL', 'db/migration/V2__dictionaries.sql', 2141366238, 'catalog', '2027-01-04 15:27:31.213604', 22, true),
	(3, '3', 'users', 'SQL', 'db/migration/V3__users.sql', 1937484119, 'catalog', '2027-01-04 15:27:31.250586', 14, true),
	(4, '4', 'products', 'SQL', 'db/migration/V4__products.sql', 56051808, 'catalog', '2027-01-04 15:27:31.27463', 31, true),
	(5, '5', 'stock', 'SQL', 'db/migration/V5__stock.sql', -1717508266, 'catalog', '2027-01-04 15:27:31.330356', 29, true),
	(6, '6', 'operations', 'SQL', 'db/migration/V6__operations.sql', 992337741, 'catalog', '2027-01-04 15:27:31.380037', 26, true);
INSERT INTO public.product (id, sku, name, price, currency, compare_at_price, description, category, brand, group_code, attributes, tags, images, published, version, updated_at, sort_name, words) VALUES
	(1, 'VASE', 'Vase, "Fjord"', 7.50, 'EUR', 12.00, 'Blown by hand.
Each is different.', 'vases', 'Ålvik', 'fjord', '{"Colour": "Blue"}', '{gift,glass}', '{https://shop.example/vase.jpg}', true, 1, '2027-01-04 15:27:34.089097+00', 'vase, "fjord"', '''dblown'' ''dby'' ''ddifferent'' ''deach'' ''dhand'' ''dis'' ''kalvik'' ''kvase'' ''nfjord'' ''nvase'''),
	(2, 'GUIDE', '=Guide', 1200, 'JPY', NULL, NULL, NULL, NULL, NULL, '{}', '{}', '{}', true, 1, '2027-01-04 15:27:34.136307+00', '=guide', '''kguide'' ''nguide'''),
	(3, 'DRAFT', 'Bowl', 9.00, 'EUR', NULL, NULL, NULL, NULL, NULL, '{}', '{}', '{}', false, 1, '2027-01-04 15:27:34.161497+00', 'bowl', '''kdraft'' ''nbowl'''),
	(5, 'PLATE', 'Plate', 4, 'EUR', NULL, NULL, NULL, NULL, NULL, '{}', '{}', '{}', true, 1, '2027-01-04 15:27:34.261813+00', 'plate', '''kplate'' ''nplate''');
INSERT INTO public.receipt (id, fingerprint, answer, created_at) VALUES
	('9a3a29a12aec77c43299725f50183c87c090c4002752c7709bb3517aa9e2cee1', '38c148de346768971448c245ad71ed7b630a4fcace2b2c0fced00a9a2c0cbf69', '{"value":{"productId":1,"onHand":10,"reserved":0,"available":10,"tracked":true},"refusal":null}', '2027-01-04 15:27:34.527949+00'),
	('088299d963c1af7ae6db2d9920073098767f49e8e29e8729e63813c6d7edcb36', 'a088b627f646395d4bfa424659ae3e1d8cce3bab3193806882847febe5b0dc5f', '{"value":{"id":"dea7a509-1a0e-47e9-ac2a-a6d8ae3fa869","status":"held","reference":"cart-1","createdAt":"2027-01-04T15:27:34.843889Z","expiresAt":"2027-01-04T15:42:34.843889Z","lines":[{"productId":1,"quantity":2,"price":7.50,"currency":"EUR"},{"productId":2,"quantity":1,"price":1200,"currency":"JPY"}]},"refusal":null}', '2027-01-04 15:27:34.834505+00'),
	('799051c8abd3977592c1966714bb3f7e99beecfb06ab47501e1aa6c47797a058', 'f645bb12e8813ad840e0be5068f933f8fcbe2c0a6a6b832f0c9b0b42551adf9f', '{"value":null,"refusal":{"status":409,"detail":"Not enough stock for every line, so nothing was reserved.","members":{"shortLines":[{"productId":1,"requested":6,"available":5}]}}}', '2027-01-04 15:27:34.892487+00');
INSERT INTO public.reservation (id, status, reference, created_at, expires_at) VALUES
	('0e11c930-3601-435d-95d0-c0f475543dba', 'CONFIRMED', NULL, '2027-01-04 15:27:34.611626+00', '2027-01-04 15:42:34.611626+00'),
	('45858f13-df2e-4226-82dc-25cfab27fb40', 'RELEASED', NULL, '2027-01-04 15:27:34.753029+00', '2027-01-04 15:42:34.753029+00'),
	('dea7a509-1a0e-47e9-ac2a-a6d8ae3fa869', 'HELD', 'cart-1', '2027-01-04 15:27:34.843889+00', '2027-01-04 15:42:34.843889+00'),
	('99bde479-0c77-419a-9727-3cd30386f3f6', 'HELD', NULL, '2027-01-04 15:27:34.870888+00', '2027-01-04 15:42:34.870888+00');
INSERT INTO public.reservation_line (reservation_id, "position", product_id, quantity, price, currency) VALUES
	('0e11c930-3601-435d-95d0-c0f475543dba', 0, 1, 3, 7.50, 'EUR'),
	('45858f13-df2e-4226-82dc-25cfab27fb40', 0, 5, 1, 4.00, 'EUR'),
	('dea7a509-1a0e-47e9-ac2a-a6d8ae3fa869', 0, 1, 2, 7.50, 'EUR'),
	('dea7a509-1a0e-47e9-ac2a-a6d8ae3fa869', 1, 2, 1, 1200, 'JPY'),
	('99bde479-0c77-419a-9727-3cd30386f3f6', 0, 5, 4, 4.00, 'EUR');
INSERT INTO public.stock (product_id, on_hand, reserved, tracked) VALUES
	(1, 7, 2, true),
	(2, 0, 1, false),
	(5, 6, 4, true);
INSERT INTO public.stock_movement (product_id, id, delta, on_hand, reason, reservation_id, created_at) OVERRIDING SYSTEM VALUE VALUES
	(5, 1, 6, 6, 'import', NULL, '2027-01-04 15:27:34.311366+00'),
	(1, 2, 4, 4, 'set', NULL, '2027-01-04 15:27:34.394502+00'),
	(4, 3, 3, 3, 'set', NULL, '2027-01-04 15:27:34.460513+00'),
	(4, 4, -3, 0, 'sql', NULL, '2027-01-04 15:27:34.49807+00'),
	(1, 5, 6, 10, 'Delivery', NULL, '2027-01-04 15:27:34.544756+00'),
	(1, 6, -3, 7, 'sale', '0e11c930-3601-435d-95d0-c0f475543dba', '2027-01-04 15:27:34.703542+00');
INSERT INTO public.user_profile (id, display_name, avatar_url, locale, preferences) VALUES
	('bea', 'Bea', NULL, NULL, '{}');
SELECT pg_catalog.setval('public.audit_entry_id_seq', 1, false);
SELECT pg_catalog.setval('public.product_id_seq', 5, true);
SELECT pg_catalog.setval('public.stock_movement_id_seq', 6, true);
