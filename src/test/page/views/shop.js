import assert from 'node:assert/strict';

const MARKUP = '<img src=x onerror=alert(1)> Mug';
const FILE = `sku,name,price,currency,category,brand,group,attributes,onHand
TENT-MOSS,Ridge tent,200,EUR,Camping > Tents,Fellside,tent,"{""Colour"": ""Moss""}",5
TENT-RUST,Ridge tent,210,EUR,Camping > Tents,Fellside,tent,"{""Colour"": ""Rust""}",7
MUG,${MARKUP},12,EUR,Camping,Tinpot,,,0
`;

/** The page opens on this view, and the browser would log the 404 of a shop that has no categories. */
export const prepare = (visit) => visit.api('PUT', '/dictionaries/categories/entries/camping', {label: 'Camping'});

export async function use(visit) {
  await visit.link('Shop').click();
  await importsAfterADryRun(visit);
  await browses(visit);
  await choosesAVariant(visit);
  await holdsAndBuys(visit);
  await changesAPrice(visit);
  await narrowsByCurrencyAndLocation(visit);
}

async function importsAfterADryRun(visit) {
  await visit.link('Import').click();
  const file = {name: 'shop.csv', mimeType: 'text/csv', buffer: Buffer.from(FILE)};
  await visit.page.getByLabel('File', {exact: true}).setInputFiles(file);
  await visit.button('Dry run').click();
  await visit.sees('Dry run: nothing is written yet', '3 created');
  assert.equal((await visit.api('GET', '/products?sku=MUG')).total, 0);
  await visit.button('Import this file').click();
  await visit.sees('Imported', '3 created');
}

async function browses(visit) {
  const {page} = visit;
  await visit.link('← Back to the list').click();
  await page.getByRole('link', {name: /^Camping/}).press('Enter');
  await visit.sees('Products', /Camping\s*2 articles\s*Index\s*[\d.,]+ ms/);
  await visit.sees('Products', MARKUP);
  await visit.fitsAPhoneInTheDark();

  await page.getByRole('checkbox', {name: 'Tinpot'}).press('Space');
  await visit.sees('Products', /1 article.*Mug/);
  await page.getByRole('searchbox').fill('tent');
  await visit.sees('Products', 'No product matches.');
  assert.ok(await page.getByRole('checkbox', {name: 'Tinpot'}).isChecked());
  await page.goBack();
  await visit.sees('Products', /1 article.*Mug/);
  await page.goBack();
  await visit.sees('Products', '2 articles');
  assert.equal(await page.getByRole('checkbox', {name: 'Tinpot'}).isChecked(), false);

  await page.getByRole('searchbox').pressSequentially('ridg');
  await visit.sees('Products', /1 article.*Ridge tent/);
  await page.reload();
  await visit.sees('Products', /Camping\s*1 article.*Ridge tent/);
  assert.equal(await page.getByRole('searchbox').inputValue(), 'ridg');
}

async function choosesAVariant(visit) {
  await visit.page.getByRole('link', {name: 'Ridge tent'}).press('Enter');
  await visit.link('Moss').press('Enter');
  await visit.sees('Product', /(Database|L1 memory|L2 Redis)\s*[\d.,]+ ms.*€200\.00/);
  await visit.sees('Stock', '5 available');
  await visit.fitsAPhoneInTheDark();
}

async function holdsAndBuys(visit) {
  await visit.page.getByLabel('Quantity').fill('2');
  await visit.page.keyboard.press('Enter');
  await visit.sees('Buy', 'Holding 2 × €200.00');
  await visit.sees('Stock', '3 available');
  // The form that had the focus is gone, and the next two keys must still reach Buy.
  await visit.page.keyboard.press('Tab');
  await visit.page.keyboard.press('Enter');
  await visit.sees('Buy', 'Bought 2 × €200.00');
}

async function changesAPrice(visit) {
  const tent = `/products/${new URLSearchParams(visit.page.url().split('?')[1]).get('product')}`;
  await visit.api('PATCH', tent, {prices: {GBP: {price: 180, sale: {price: 150}}}});
  await visit.page.goto(`${visit.page.url()}&currency=GBP`);
  await visit.sees('Product', /£150\.00\s*was £180\.00/);
  await visit.page.getByLabel('Regular price in GBP').fill('175.5');
  await visit.button('Save').click();
  await visit.sees('Product', /£150\.00\s*was £175\.50/);
  assert.equal((await visit.api('GET', tent)).price, 200);
}

async function narrowsByCurrencyAndLocation(visit) {
  const {page} = visit;
  await visit.api('PUT', '/dictionaries/locations/entries/quay', {label: 'Quay shop'});
  await visit.link('← Back to the list').click();
  await visit.sees('Products', /1 article.*Sale.*£150\.00/);
  await page.getByLabel('In stock').press('Space');
  await page.getByLabel('Location').selectOption('Quay shop');
  await visit.sees('Products', 'No product matches.');
}
