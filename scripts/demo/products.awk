# Turns the articles of products.txt into a CSV file for the import, with a row for each variant.
BEGIN {
  FS = " *[|] *"
  print "sku,name,brand,category,group,description,attributes,tags,published,price,compareAtPrice,salePrice,prices,tracked,locations"
}

/^#|^$/ { next }
/^\[/ { category = substr($0, 2, length($0) - 2); next }
/^[^ ]/ { stem = $1; name = $2; brand = $3; priced = split($4, prices, " "); tags = $5; kinds = split($6, attributes, "; "); next }
{ description = substr($0, 3); variants(1, stem, "", 1) }

# Prints a row for each choice among the values of this attribute and those after it.
function variants(kind, sku, json, place,    parts, values, count, i, pair) {
  if (kind > kinds) return row(sku, "{" substr(json, 3) "}", prices[priced > 1 ? place : 1])
  split(attributes[kind], parts, ": ")
  count = split(parts[2], values, ", ")
  for (i = 1; i <= count; i++) {
    pair = ", \"" parts[1] "\": \"" values[i] "\""
    variants(kind + 1, count > 1 ? sku "-" code(values[i]) : sku, json pair, count > 1 ? i : place)
  }
}

function row(sku, json, price,    group) {
  group = tolower(name)
  sub(/,.*/, "", group)
  gsub(/ /, "-", group)
  rows++
  printf "%s,%s,%s,%s,%s,%s,%s,%s,%s,", sku, quoted(name), brand, category, sku == stem ? "" : group,
    quoted(description), quoted(json), quoted(tags), tagged("draft") ? "false" : "true"
  printf "%s,%s,%s,%s,%s,%s\n", price, tagged("last-season") ? int(price * 1.3) : "", tagged("sale") ? reduced(price) : "",
    quoted(pounds(int(price * 0.88))), tagged("gift-card") ? "false" : "true", tagged("gift-card") ? "" : quoted(units())
}

# The sale has no dates, so it runs whenever the demo does.
function reduced(price) { return int(price * 0.75) }

function pounds(price) {
  return "{\"GBP\": {\"price\": " price (tagged("sale") ? ", \"sale\": {\"price\": " reduced(price) "}" : "") "}}"
}

# About one variant in nine is sold out, and the shop has two in three of the others.
function units() {
  return rows % 9 == 5 ? "{}" : "{\"default\": " 2 + rows * 37 % 25 ", \"shop\": " (rows % 3 ? 1 + rows % 4 : 0) "}"
}

function tagged(tag) { return index(", " tags ",", ", " tag ",") }
function code(value) { sub(/^-/, "M", value); gsub(/[^A-Za-z0-9]/, "", value); return toupper(value) }
function quoted(text) { gsub(/"/, "\"\"", text); return "\"" text "\"" }
