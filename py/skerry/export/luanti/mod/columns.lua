-- columns.bin has six bytes for each column, in rows from the north-west: the heights of the
-- ground and of the water as little-endian int16, then the numbers of its surface and its thing.
local world, folder = ...

local BYTES = 6
local half = math.floor(world.side / 2)
local file = assert(io.open(folder .. "/columns.bin", "rb"))
local open_sea = { ground = world.floor, water = 0, surface = 1, thing = "" }

local function int16(low, high)
	return low + 256 * (high < 128 and high or high - 256)
end

local columns = {}

function columns.at(x, z)
	local row, column = half - z, half + x
	if math.min(row, column) < 0 or math.max(row, column) >= world.side then
		return open_sea
	end
	file:seek("set", (row * world.side + column) * BYTES)
	local a, b, c, d, surface, thing = file:read(BYTES):byte(1, BYTES)
	return {
		ground = int16(a, b),
		water = int16(c, d),
		surface = surface + 1,
		thing = world.things[thing + 1],
	}
end

-- The height of the highest block, whether that is ground or water.
function columns.top(place)
	return columns.at(place.x, place.z).water
end

return columns
