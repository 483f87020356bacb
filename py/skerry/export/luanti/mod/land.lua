-- Ground, water, bridges, boulders and plants.
local world, columns = ...

local id = minetest.get_content_id
local AIR, STONE = id("air"), id("default:stone")
local SEA, FRESH = id("default:water_source"), id("default:river_water_source")
local THINGS = { bridge = id("default:wood"), boulder = id("default:mossycobble") }
local SOIL_DEPTH = 3
local TUFT_RARITY = 9

local surfaces = {}
for number, names in ipairs(world.surfaces) do
	surfaces[number] = {
		top = id(names.top), soil = id(names.soil), tuft = names.tuft and id(names.tuft),
	}
end

local function block_at(column, y, dice)
	local surface = surfaces[column.surface]
	if y < column.ground - SOIL_DEPTH then
		return STONE
	elseif y <= column.ground then
		return y == column.ground and surface.top or surface.soil
	elseif y <= column.water then
		return column.water > 0 and FRESH or SEA
	end
	return THINGS[column.thing] or dice:next(1, TUFT_RARITY) == 1 and surface.tuft or nil
end

-- Its first layer is its root, which takes the place of the ground.
local function plant_tree(chunk, root, dice)
	local kind = world.trees[dice:next(1, #world.trees)]
	local path = minetest.get_modpath("default") .. "/schematics/" .. kind .. ".mts"
	local turn = tostring(90 * dice:next(0, 3))
	minetest.place_schematic_on_vmanip(
		chunk, root, path, turn, nil, false, "place_center_x, place_center_z")
end

local blocks = {} -- kept from chunk to chunk, to spare the garbage collector

return function(low, high)
	local chunk, first, last = minetest.get_mapgen_object("voxelmanip")
	local area = VoxelArea:new({ MinEdge = first, MaxEdge = last })
	local dice, roots = PcgRandom(low.x + 7919 * low.z), {}
	chunk:get_data(blocks)
	for z = low.z, high.z do
		for x = low.x, high.x do
			local column = columns.at(x, z)
			for y = low.y, math.min(high.y, column.water + 1) do
				local index = area:index(x, y, z)
				-- A tree of the next chunk may reach in here. Only the ground displaces it.
				if y <= column.water or blocks[index] == AIR then
					blocks[index] = block_at(column, y, dice) or AIR
				end
			end
			if column.thing == "tree" and column.ground >= low.y and column.ground <= high.y then
				roots[#roots + 1] = vector.new(x, column.ground, z)
			end
		end
	end
	chunk:set_data(blocks)
	for _, root in ipairs(roots) do
		plant_tree(chunk, root, dice)
	end
	minetest.generate_ores(chunk, low, high)
	chunk:set_lighting({ day = 0, night = 0 })
	chunk:calc_lighting()
	chunk:write_to_map()
	chunk:update_liquids() -- or rivers stand still until the world is next loaded
end
