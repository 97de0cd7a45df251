-- Usage: chores.lua ROUNDS SCALE CHORE...  Each round does every chore, at a size of its own.
local state = 1
local function random(bound)
  state = (state * 1103515245 + 12345) % 2147483648
  return state // 256 % bound + 1
end

local chores = {}

function chores.trees(scale)
  local function insert(node, key)
    if not node then return { key = key } end
    local side = key < node.key and "left" or "right"
    node[side] = insert(node[side], key)
    return node
  end
  local function height(node)
    return node and 1 + math.max(height(node.left), height(node.right)) or 0
  end
  local root
  for _ = 1, 40 * scale do root = insert(root, random(1000000)) end
  return height(root)
end

function chores.strings(scale)
  local lines, total = {}, 0
  for line = 1, 30 * scale do
    lines[line] = ("item%d = %x;"):format(random(500), random(1000000))
  end
  for name, value in table.concat(lines, "\n"):gmatch("(%w+) = (%x+);") do
    total = total + #name:upper():gsub("%d", "%0%0") + tonumber(value, 16)
  end
  return total
end

function chores.sorting(scale)
  local records = {}
  for index = 1, 30 * scale do records[index] = { rank = random(100000) } end
  table.sort(records, function(a, b) return a.rank < b.rank end)
  return records[#records // 2].rank
end

function chores.orbits(scale)
  local x, y, vx, vy = 1.0, 0.0, 0.0, 1.1
  for _ = 1, 300 * scale do
    local pull = 0.001 / math.sqrt(x * x + y * y) / (x * x + y * y)
    vx, vy = vx - pull * x, vy - pull * y
    x, y = x + 0.001 * vx, y + 0.001 * vy
  end
  return ("%.4f"):format(x)
end

function chores.sieve(scale)
  local limit, composite, primes = 400 * scale, {}, 0
  for number = 2, limit do
    if not composite[number] then
      primes = primes + 1
      for multiple = number * number, limit, number do composite[multiple] = true end
    end
  end
  return primes
end

function chores.coroutines(scale)
  local total = 0
  for value in coroutine.wrap(function()
    for _ = 1, 100 * scale do coroutine.yield(random(100)) end
  end) do
    total = total + value
  end
  return total
end

for round = 1, tonumber(arg[1]) do
  for index = 3, #arg do
    print(round, arg[index], chores[arg[index]](tonumber(arg[2]) * random(8)))
  end
end
