// A shop's day through types that openapi-typescript generates from /q/openapi. GeneratedClientIT runs it.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Product = components["schemas"]["Product"];

const api = createClient<paths>({
  baseUrl: process.env.ORIGIN,
  headers: { Authorization: `Bearer ${process.env.TOKEN}` },
  // openapi-fetch does not read a parameter's style from the document, and `attributes` has this one.
  querySerializer: { object: { style: "form", explode: true } },
});

function ok<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  assert(data !== undefined, error?.detail);
  return data;
}

// Fill the shelf.
const brand = randomUUID();
for (const [n, colour] of ["blue", "blue", "red"].entries()) {
  const body = { sku: `${brand}-${n}`, name: "Mug", price: 25, currency: "EUR", brand, attributes: { colour } };
  const { id } = ok(await api.POST("/api/v1/products", { body }));
  ok(await api.PUT("/api/v1/stock/{productId}", { params: { path: { productId: id } }, body: { onHand: 5 } }));
  ok(await api.PATCH("/api/v1/products/{id}", { params: { path: { id } }, body: { price: 19.9, description: null } }));
}

// Browse the blue mugs, one to a page.
const mugs: Product[] = [];
let cursor: string | undefined;
do {
  const query = { brand: [brand], attributes: { "attributes.colour": "blue" }, facets: ["attributes", "price"] };
  const page = ok(await api.GET("/api/v1/products", { params: { query: { ...query, sort: "price", limit: 1, cursor } } }));
  assert.equal(page.total, 2);
  assert.deepEqual(page.facets?.["attributes.colour"]?.map(({ value }) => value), ["blue", "red"]);
  assert.equal(page.priceRange?.max, 19.9);
  mugs.push(...page.items);
  cursor = page.next ?? undefined;
} while (cursor);
const [mug] = mugs;
assert(mug && mugs.length === 2);
// @ts-expect-error A description may be null, and the types must say so.
assert.throws(() => mug.description.length);

const batch = ok(await api.GET("/api/v1/products", { params: { query: { ids: [mug.id, 2 ** 50] } } }));
assert.deepEqual(batch.missing, [2 ** 50]);

// Ask for too many, then reserve and confirm.
const reserve = (quantity: number) =>
  api.POST("/api/v1/reservations", {
    params: { header: { "Idempotency-Key": randomUUID() } },
    body: { lines: [{ productId: mug.id, quantity }] },
  });
assert.equal((await reserve(6)).error?.shortLines?.[0]?.available, 5);
const { id } = ok(await reserve(2));
const sale = ok(await api.POST("/api/v1/reservations/{id}/confirm", { params: { path: { id } } }));
assert(sale.status === "confirmed");

// A count that was made before the sale is refused.
const counted = ok(await api.POST("/api/v1/stock/bulk", { body: { items: [{ sku: mug.sku, onHand: 4, expected: 5 }] } }));
assert.equal(counted.items[0]?.problem?.onHand, 3);

const csv = ok(await api.GET("/api/v1/products/export", { parseAs: "text" }));
assert(csv.includes(mug.sku));

const ledger = ok(await api.GET("/api/v1/stock/{productId}/movements", { params: { path: { productId: mug.id } } }));
for (const { quantity, price, currency } of sale.lines) {
  console.log(`Sold ${quantity} at ${price.toFixed(2)} ${currency}, which leaves ${ledger.items[0]?.onHand}.`);
}
