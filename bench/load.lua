-- Makes wrk's requests and prints its figures as one line of JSON. bench/lib/rounds.sh sets the variables read here.
local method, resource, body = os.getenv("METHOD"), os.getenv("RESOURCE"), os.getenv("BODY")
local statuses, pace = os.getenv("STATUS"), tonumber(os.getenv("PACE"))
local products, hot_products = tonumber(os.getenv("PRODUCTS")), tonumber(os.getenv("HOT_PRODUCTS"))
math.randomseed(tonumber(os.getenv("SEED")))

-- bench/data/products.sql leaves the last 4 products of every 200 unpublished.
local function published(index)
  return index + 4 * math.floor(index / 196) + 1
end

-- It gives no stock to every tenth, for which a peer would have no answer.
local function stocked(index)
  local id = published(index)
  return id % 10 == 0 and id - 1 or id
end

-- A prime stride visits every hot key once before any twice, so that a warm-up leaves none cold.
local position = math.random(hot_products)
local function next_hot()
  position = (position + 1000003) % hot_products
  return position
end

local searches = {}
for line in io.lines("bench/data/searches.txt") do
  searches[#searches + 1] = line:match("%?(.*)")
end

local function one_of(text)
  local choices = {}
  for choice in text:gmatch("%S+") do choices[#choices + 1] = choice end
  return function() return choices[math.random(#choices)] end
end

local category = one_of([[clothing footwear electronics home outdoors shirts hoodies jackets jeans socks sneakers boots
  sandals headphones speakers keyboards laptops lamps mugs pans blankets tents backpacks bottles torches]])
local order = one_of("price -price newest")
-- Words of the products' names that are long enough for every server to forgive a typo, and unlike any other word.
local style = one_of("classic compact premium everyday travel nordic vintage rugged studio essential alpine coastal modern")
local noun = one_of("hoodie jacket sandals headphones keyboard laptop blanket backpack bottle")

-- Half are one word, and half are two.
local function words(space, last)
  return math.random(2) == 1 and last or style() .. space .. last
end

local function sometimes_mistyped(word)
  if math.random(3) > 1 then return word end
  local at = math.random(3, #word - 1)
  return word:sub(1, at - 1) .. string.char(97 + (word:byte(at) - 97 + math.random(25)) % 26) .. word:sub(at + 1)
end

-- A price above every product's. It changes no answer, but makes a request that no kept page fits.
local function ceiling()
  return math.random(10000, 2000000000)
end

-- The storefront's mix.
local function visit()
  local kind, listing = math.random(10), "&inStock=true&collapse=group&facets=brand&limit=24"
  if kind <= 3 then return "products?category=" .. category() .. "&sort=" .. order() .. listing end
  if kind == 4 then return "products?q=" .. words("+", noun()) .. listing end
  return (kind <= 8 and "products/" or "stock/") .. stocked(next_hot())
end

local placeholders = {
  visit = visit,
  category = category,
  bound = function() return math.random(5000, 100000) / 100 end,
  ceiling = ceiling,
  query = function() return words("+", sometimes_mistyped(noun())) end,
  text = function() return words(" ", sometimes_mistyped(noun())) end,
  hot = function() return published(next_hot()) end,
  any = function() return published(math.random(math.floor(products / 200) * 196) - 1) end,
  absent = function() return math.random(100000000, 2000000000) end,
  user = function() return "user-" .. next_hot() + 1 end,
  anyuser = function() return "user-" .. math.random(products) end,
  price = function() return math.random(1, 999) .. ".95" end,
  search = function()
    local search = searches[math.random(#searches)]
    return search:find("maxPrice") and search or search .. "&maxPrice=" .. ceiling()
  end,
  batch = function()
    local ids = {}
    for i = 1, 50 do ids[i] = published(next_hot()) end
    return table.concat(ids, ",")
  end,
}

local function fill(template)
  return (template:gsub("{(%l+)}", function(name) return placeholders[name]() end))
end

-- The ids of what was created and still awaits its follow-up, which goes ahead of any new request.
local follow_up, created = os.getenv("FOLLOW_UP"), {}
placeholders.created = function() return table.remove(created) end

function init()
  if follow_up ~= "" then
    local first = wrk.format(method, resource, nil, body)
    request = function() return #created > 0 and wrk.format(method, resource .. fill(follow_up), nil, "") or first end
    return
  end
  if body ~= "" or resource:find("}.*{") then
    request = function() return wrk.format(method, fill(resource), nil, body ~= "" and fill(body) or nil) end
    return
  end
  -- Reads are the fast rows, where wrk must stay cheaper than the server: one concatenation each.
  local whole = wrk.format(method, resource)
  local head, name, tail = whole:match("^(.-){(%l+)}(.*)$")
  local value = placeholders[name]
  request = function() return head and head .. value() .. tail or whole end
end

-- wrk builds only one request unless this exists before init runs.
function request() end

-- wrk counts statuses from 400 up by itself. Looking at each answer slows it, so that is done only where needed.
local looks = statuses ~= "200" and statuses ~= "201"
unexpected = 0
if looks then
  local expected = {}
  for status in statuses:gmatch("%d+") do expected[tonumber(status)] = true end
  function response(status, _, answer)
    if follow_up ~= "" and status == 201 then created[#created + 1] = answer:match('"id":"(.-)"') end
    if not expected[status] then unexpected = unexpected + 1 end
  end
end

if pace > 0 then
  local ffi = require("ffi")
  ffi.cdef("typedef struct { long seconds, nanos; } timespec; int clock_gettime(int clock, timespec *time);")
  local MONOTONIC, time, due = 1, ffi.new("timespec"), nil
  function delay()
    ffi.C.clock_gettime(MONOTONIC, time)
    local now = tonumber(time.seconds) * 1000 + tonumber(time.nanos) / 1e6
    due = (due or now) + 1000 / pace
    return math.max(0, due - now)
  end
end

local worker
function setup(thread)
  worker = thread
end

function done(summary, latency)
  local errors, seconds = summary.errors, summary.duration / 1e6
  local lost = errors.connect + errors.read + errors.write + errors.timeout + (summary.requests == 0 and 1 or 0)
  local bad = looks and worker:get("unexpected") or errors.status
  print(string.format(
    '{"requests":%d,"rate":%.1f,"p99":%.2f,"failures":%d,"lost":%d,"bad":%d,"errorStatuses":%d,"wrkBusy":%.2f}',
    summary.requests, summary.requests / seconds, latency:percentile(99) / 1000, lost + bad, lost, bad, errors.status,
    os.clock() / seconds))
end
