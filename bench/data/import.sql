-- Prints a CSV file of :rows products: with :stock for the service's import, and without for COPY, which is spared that work.
\if :stock
    \set last 'to_json(array[''tag-'' || n % 50, ''new'']) as tags, n % 100 as "onHand"'
\else
    \set last 'array[''tag-'' || n % 50, ''new''] as tags'
\endif
copy (
    select 'SKU-' || n as sku,
           (array['Linen', 'Steel', 'Oak', 'Woollen', 'Enamel'])[1 + n % 5] || ' '
               || (array['shirt', 'lamp', 'mug', 'blanket', 'bottle', 'tent', 'pan'])[1 + n % 7] || ' ' || n / 4 as name,
           round(1 + n * 7919 % 50000 / 100.0, 2) as price, 'EUR' as currency,
           'Made to last, easy to clean and packed without plastic. Series ' || n % 997 || '.' as description,
           'Brand ' || n % 500 as brand, 'article-' || n / 4 as group,
           jsonb_build_object('Size', (array['S', 'M', 'L', 'XL'])[1 + n % 4]) as attributes, :last
    from generate_series(1, :rows::bigint) n) to stdout (format csv, header);
